/** These types define a spec. Its published schema is made from them, and a `title` says what a value must be. */

/**
 * `580` is any version that starts so, and `570.86+` is that version or a later one.
 * @title a version such as 580.65.06, its start such as 580, or a least one such as 570.86+
 * @pattern ^[0-9][0-9A-Za-z_.-]*\+?$
 */
type DriverVersion = string;

/** @title a host list such as gpu[001-016,020] */
type HostList = string;

/**
 * A bare number is in the unit of the measurement.
 * @title a number above 0, or one with its unit such as 2700 GB/s
 * @exclusiveMinimum 0 @pattern ^(?=[0-9.]*[1-9])[0-9]+(\.[0-9]+)?\s*([A-Za-z%µ]\S*)?$
 */
type Floor = number | string;

/**
 * @title a check's id with one or more floors below it, such as health.bandwidth with memoryRead: 2700 GB/s
 * @minProperties 1
 */
interface CheckFloors {
  [measurement: string]: Floor;
}

/** What a node should be. What is left out is not judged. */
export interface NodeSpec {
  /**
   * The GPUs' whole name, as `gpu devices` prints it.
   * @title a GPU's name, as gpu devices prints it @pattern \S
   */
  model?: string;
  /** How many GPUs it has. @integer @minimum 1 */
  count?: number;
  /**
   * The least memory of each GPU. Up to 2% less passes, since what a driver keeps for itself varies.
   * @title a size with its unit, such as 80 GiB @pattern ^[0-9]+(\.[0-9]+)?\s*[MGTmgt][Ii]?[Bb]?$
   */
  memory?: string;
  /** The least number of SMs, CUs or WGPs of each GPU. @integer @minimum 1 */
  units?: number;
  /**
   * The driver's version, or a list of those that are allowed.
   * @title a version such as 580.65.06, its start such as 580, a least one such as 570.86+, or a list of them @minItems 1
   */
  driver?: DriverVersion | DriverVersion[];
  /**
   * The modes of each GPU, with commas between them.
   * @title default, or modes as gpu devices prints them, such as MIG 1g.10gb @pattern \S
   */
  mode?: string;
  /**
   * The least value of measurements on each GPU, or of the node's own, by the id of their check and then by their name.
   * @title the ids of one or more checks, each with its measurements @minProperties 1
   */
  floors?: { [check: string]: CheckFloors };
  /**
   * How old a report may be when it is merged.
   * @title a time with its unit, such as 90min, 36h or 7d
   * @pattern ^[0-9]+(\.[0-9]+)?\s*(s|seconds?|min|minutes?|h|hours?|d|days?|w|weeks?)$
   */
  maxAge?: string;
}

/**
 * One kind of node in a mixed cluster.
 * @title an object that describes a kind of node
 * @additionalProperties false
 */
export interface NodeKind extends NodeSpec {
  /**
   * The nodes that must be of this kind. Without it, the kind is for any node that no other kind names.
   * @title a host list such as gpu[001-016,020], or a list of them @minItems 1
   */
  hosts?: HostList | HostList[];
}

/**
 * What the nodes of a site should be. With `kinds`, the other keys hold for every kind that does not state its own.
 * @schema spec
 * @title an object with keys such as model and count
 * @additionalProperties false
 */
export interface Spec extends NodeSpec {
  $schema?: string;
  schemaVersion?: 1;
  /** @minItems 1 */
  kinds?: NodeKind[];
}
