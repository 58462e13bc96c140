/** The page's theme has this many, as `--series-0` and so on. */
export const SERIES_COLOURS = 8;

export interface PageLaunch {
  name: string;
  detail: string;
  /** The index of its stream. */
  stream: number;
  milestonesMs: [ready: number, start: number, end: number];
  /** For each block. Its line is its unit's row × `slotsPerUnit` + its slot. */
  startMs: number[];
  endMs: number[];
  line: number[];
}

/** What the timeline's script is given. */
export interface PageData {
  /** Those that get a lane. */
  streams: string[];
  units: number[];
  slotsPerUnit: number;
  endMs: number;
  launches: PageLaunch[];
}
