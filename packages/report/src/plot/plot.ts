/** One axis of a {@link Plot}. */
export interface Axis {
  label: string;
  /** `log` has ticks at powers of two or ten. Default `linear`. */
  scale?: 'linear' | 'log';
  /** By default an axis spans its data, and a linear y axis includes zero. */
  min?: number;
  max?: number;
  /** `size` reads values as bytes; `percent` reads 0.5 as 50%. */
  format?: 'size' | 'percent';
  /** Names for the values 0, 1, 2…, in place of numbers. */
  categories?: string[];
  /** The values that get a tick, in place of round numbers. */
  ticks?: number[];
}

/** One line, or one set of bars or points. */
export interface PlotSeries {
  name: string;
  /** `steps` holds each y until the next x. Default `line`. */
  style?: 'line' | 'steps' | 'bars' | 'points';
  /** For an ideal or a ceiling: dashed, with no markers. */
  dashed?: boolean;
  /** The place of the series that it belongs to. It then has that one's colour, and is left out of the legend. @integer @minimum 0 */
  belongsTo?: number;
  points: {
    x: number;
    /** Null breaks the line. */
    y: number | null;
    /** Draws an error bar. @nullable */
    spread?: number;
    /** Written beside the point. */
    label?: string;
  }[];
}

/** A chart as plain data. */
export interface Plot {
  title?: string;
  x: Axis;
  y: Axis;
  series: PlotSeries[];
  /** Labelled lines across the plot, each at an `x` or at a `y`. */
  references?: { label: string; x?: number; y?: number }[];
}
