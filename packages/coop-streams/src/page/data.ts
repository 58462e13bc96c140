/** The space for labels beside and above the blocks, and the height of a stream's lane, in CSS pixels. */
export const MARGIN = { left: 58, top: 22 };
export const LANE_HEIGHT = 20;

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
  units: number[];
  slotsPerUnit: number;
  endMs: number;
  launches: PageLaunch[];
  /** The page's theme has this many, as `--series-0` and so on. */
  colours: number;
}
