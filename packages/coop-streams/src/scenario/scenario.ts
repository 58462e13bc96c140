/** A stream of a {@link Scenario}. */
export interface ScenarioStream {
  name: string;
  /** `high` and `low` are the ends of the device's range, in which a lower number is more urgent. */
  priority?: 'high' | 'normal' | 'low' | number;
}

/** How a grid is launched. */
export type LaunchKind = 'cooperative' | 'ordinary' | 'cluster';

/** One kernel launch, whose blocks each stay on the device for a fixed time. */
export interface ScenarioLaunch {
  name: string;
  /** By default it has a stream of its own, with its name. */
  stream?: string;
  /** The default is `ordinary`. */
  kind?: LaunchKind;
  /** A count, or a share of the blocks like it that fit at once: `"50%"`, `"50% + 1"`, `"400%"`. Default 1. */
  blocks?: number | string;
  /** In each block. The default is one wave. */
  threads?: number;
  /** Shared memory for each block: bytes, or a size such as `"48KiB"`. */
  shared?: number | string;
  /** Blocks in each cluster, for the kind `cluster`. */
  clusterSize?: number;
  /** How long each block stays. The default is 2. */
  durationMs?: number;
  /** Holds it back this long, on the device, after its stream and all that it waits for are done. */
  delayMs?: number;
  /** Launches whose end it waits for, through events. */
  waitFor?: string[];
}

/** Bounds on the time of a run of the launches in `of`, over that of a run of those in `to`. */
export interface RatioBounds {
  of: string[];
  to: string[];
  min?: number;
  max?: number;
}

/** What must hold: two launches run at once; the first starts after the second has ended; a ratio of times. */
export type Expectation =
  { overlaps: [string, string] } | { after: [later: string, earlier: string] } | { ratio: RatioBounds };

/** Work to put on a device. `schema/scenario.schema.json` describes it as a file. */
export interface Scenario {
  schemaVersion?: 1;
  name?: string;
  /** Needed only to set priorities. Once it is given, every `stream` of a launch must be in it. */
  streams?: ScenarioStream[];
  /** Those of one stream run in this order. */
  launches: ScenarioLaunch[];
  /** With these, the scenario is a check. */
  expect?: Expectation[];
}

/** The keys that lead to a value in a scenario. */
export type Path = readonly (string | number)[];

/** Names a place in a scenario for an error: `launches[1].blocks`, after the file and line if there are any. */
export type Locate = (path: Path) => string;

export const pathText: Locate = (path) =>
  path.map((key, at) => (typeof key === 'number' ? `[${key}]` : at ? `.${key}` : key)).join('') ||
  'the scenario';
