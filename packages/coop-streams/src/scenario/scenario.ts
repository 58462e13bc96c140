/** These types define a scenario. Its published schema is made from them, and a `title` says what a value must be. */
import { formatPath } from '@gpu/report';

/** @integer */
type Integer = number;

/**
 * A stream of a scenario.
 * @title an object with a stream's name
 * @additionalProperties false
 */
export interface ScenarioStream {
  /** @title a text of 1 to 80 characters @minLength 1 @maxLength 80 */
  name: string;
  /**
   * `high` and `low` are the ends of the device's range, in which a lower number is more urgent.
   * @title high, normal, low or an integer @default "normal"
   */
  priority?: 'high' | 'normal' | 'low' | Integer;
}

/**
 * How a grid is launched.
 * @title cooperative, ordinary or cluster
 */
export type LaunchKind = 'cooperative' | 'ordinary' | 'cluster';

/**
 * One kernel launch, whose blocks each stay on the device for a fixed time.
 * @title an object with a launch's name
 * @additionalProperties false
 */
export interface ScenarioLaunch {
  /** @title a text of 1 to 80 characters @minLength 1 @maxLength 80 */
  name: string;
  /**
   * By default it has a stream of its own, with its name.
   * @title a text of 1 to 80 characters @minLength 1 @maxLength 80
   */
  stream?: string;
  /** The default is `ordinary`. */
  kind?: LaunchKind;
  /**
   * A count, or a share of the blocks like it that fit at once: `"50%"`, `"50% + 1"`, `"400%"`.
   * @title an integer from 1 to 500000, or a share of capacity such as "50%" or "50% + 1"
   * @integer @minimum 1 @maximum 500000 @default 1
   * @pattern ^[0-9]{1,9}(\.[0-9]{1,9})? ?%( ?[+-] ?[0-9]{1,9})?$
   */
  blocks?: number | string;
  /**
   * The threads in each block. The default is one wave.
   * @integer @minimum 1 @maximum 1024
   */
  threads?: number;
  /**
   * Shared memory for each block.
   * @title a whole number of bytes, or a size such as "48KiB"
   * @integer @minimum 0 @maxLength 40 @default 0
   */
  shared?: number | string;
  /**
   * The blocks in each cluster. The kind `cluster` needs it, and no other takes it.
   * @integer @minimum 1 @maximum 16
   */
  clusterSize?: number;
  /**
   * How long each block stays.
   * @minimum 0.01 @maximum 10000 @default 2
   */
  durationMs?: number;
  /**
   * Holds it back this long, on the device, after its stream and all that it waits for are done.
   * @minimum 0 @maximum 10000 @default 0
   */
  delayMs?: number;
  /**
   * Launches whose end it waits for, through events.
   * @title a list of different launches' names @maxItems 256 @uniqueItems true
   */
  waitFor?: string[];
}

/**
 * Bounds on the time of a run of the launches in `of`, over that of a run of those in `to`.
 * @title an object with of, to, and min or max
 * @additionalProperties false
 */
export interface RatioBounds {
  /** @title a list of one or more different launches' names @minItems 1 @maxItems 256 @uniqueItems true */
  of: string[];
  /** @title a list of one or more different launches' names @minItems 1 @maxItems 256 @uniqueItems true */
  to: string[];
  /** @title a number above 0 @exclusiveMinimum 0 */
  min?: number;
  /** @title a number above 0 @exclusiveMinimum 0 */
  max?: number;
}

/** @additionalProperties false */
interface Overlaps {
  /**
   * The two run at once.
   * @title a list of two different launches' names @uniqueItems true
   */
  overlaps: [string, string];
}

/** @additionalProperties false */
interface After {
  /**
   * The first starts after the second has ended.
   * @title a list of two different launches' names @uniqueItems true
   */
  after: [string, string];
}

/** @additionalProperties false */
interface Ratio {
  ratio: RatioBounds;
}

/**
 * What must hold in a run.
 * @title an object with one of overlaps, after and ratio
 */
export type Expectation = Overlaps | After | Ratio;

/**
 * Work to put on a GPU, and what is expected of its schedule.
 * @schema scenario
 * @title an object with a list of launches
 * @additionalProperties false
 */
export interface Scenario {
  /** Where an editor finds the schema. */
  $schema?: string;
  schemaVersion?: 1;
  /** @title a text of 1 to 80 characters @minLength 1 @maxLength 80 */
  name?: string;
  /**
   * Needed only to set priorities. Once it is given, every `stream` of a launch must be in it.
   * @title a list of at most 256 streams @maxItems 256
   */
  streams?: ScenarioStream[];
  /**
   * Those of one stream run in this order.
   * @title a list of 1 to 256 launches @minItems 1 @maxItems 256
   */
  launches: ScenarioLaunch[];
  /**
   * With these, the scenario is a check.
   * @title a list of at most 64 expectations @maxItems 64
   */
  expect?: Expectation[];
}

/** The keys that lead to a value in a scenario. */
export type Path = readonly (string | number)[];

/** Names a place in a scenario for an error: `launches[1].blocks`, after the file and line if there are any. */
export type Locate = (path: Path) => string;

export const pathText: Locate = (path) => (path.length > 0 ? formatPath(path) : 'the scenario');
