/** The part of an axis that is in view. It never leaves the whole, nor gets narrower than `least`. */
export class Span {
  from = 0;
  size: number;

  constructor(
    private readonly whole: number,
    private readonly least: number,
  ) {
    this.size = whole;
  }

  /** Keeps the value at `anchor`, a share of the view, where it is. */
  zoom(factor: number, anchor = 0.5): void {
    const value = this.at(anchor);
    this.size = Math.min(this.whole, Math.max(this.least, this.size / factor));
    this.from = value - anchor * this.size;
    this.pan(0);
  }

  pan(share: number): void {
    this.from = Math.min(this.whole - this.size, Math.max(0, this.at(share)));
  }

  /** Moves no further than it must to show a stretch, or the start of one that is longer than the view. */
  reveal(from: number, until: number): void {
    this.from = Math.min(from, Math.max(this.from, until - this.size));
    this.pan(0);
  }

  get isWhole(): boolean {
    return this.size >= this.whole;
  }

  at(share: number): number {
    return this.from + share * this.size;
  }

  shareOf(value: number): number {
    return (value - this.from) / this.size;
  }
}

export interface View {
  /** In milliseconds. */
  time: Span;
  /** In rows of units. */
  rows: Span;
}
