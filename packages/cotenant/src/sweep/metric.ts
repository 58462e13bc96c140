import { stripVTControlCharacters } from 'node:util';
import { runInNewContext } from 'node:vm';
import { InputError, invalid } from '@gpu/core';

/** A way to take a figure from a program's output. */
export interface Metric {
  /** Its named group's name, or else its pattern. */
  readonly name: string;
  readonly source: string;
  /** For one stream of one run. */
  readonly reader: () => MetricReader;
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** A lone comma may be a decimal one, so 1,234 is not among these. */
const GROUPED_NUMBER = /^[-+]?[1-9]\d{0,2}((,\d{3})+\.\d+|(,\d{3}){2,}|([ '’]\d{3})+(\.\d+)?)$/;
/** Spaces that only ever group digits. */
const GROUPING_SPACE = /(?<=\d)[\u00a0\u2009\u202f](?=\d{3}\b)/g;

/** Digits that stand alone, and not in a time, a ratio or a row of CSV, before a group of three, decimals or an exponent. */
const START_OF_NUMBER =
  /(?<![\w.]|\w[,/-]|\d:)([1-9]\d{0,2}[ ,'’](?=\0\d{3}(?!\d))|\d+,(?=\0\d+ )|[\d.]+e[-+]?(?=\0\d))/i;

/** Output is searched a piece at a time. A match may reach this far back into the piece before. */
const [PIECE_CHARACTERS, OVERLAP_CHARACTERS] = [2 ** 20, 2 ** 16];
const LONGEST_SEARCH_MS = 2000;

/**
 * A pattern that starts with a run, such as `(\S+)`, is tried from each character of a long line of dots, which takes
 * quadratic time. Whatever matches from the middle of a run also matches from its start, so only that is tried.
 */
function fromStartOfRun(source: string): string {
  if (/\)[+*{]|\\[1-9k]/.test(source)) return source;
  return source.replace(
    /^((?:\((?:\?<\w+>|\?:)?)*)(\\[dDsSwW]|\.|\[(?:\\.|[^\]\\])*\])(?=[+*])/,
    '$1(?<!$2)$2',
  );
}

/** The digits beside a figure that may belong to it, as in `1 234.5`, if the pattern does not say what they are. */
function withNeighbours(match: RegExpMatchArray, [from, to]: [number, number]): string | undefined {
  const [text, [start, end]] = [match.input!, match.indices![0]!];
  const figure = text.slice(from, to);
  // The figure is marked, so that one pattern can look at both it and its neighbour.
  const before =
    from === start ? `${text.slice(Math.max(0, from - 12), from)}\0${text.slice(from, to + 1)}` : '';
  const after = to === end && /^[-+]?\d{1,3}$/.test(figure) ? text.slice(to, to + 12) : '';
  const [head = ''] = START_OF_NUMBER.exec(before) ?? [];
  const [tail = ''] = /^[ '’]\d{3}(?!\d)(\.\d+)?|^,\d{3}\.\d+/.exec(after) ?? [];
  return head || tail ? head + figure + tail : undefined;
}

/** Keeps the last match of a pattern in a stream of any length, since warm-up rounds come first. */
class MetricReader {
  #text = '';
  /** How much of the start of that text has been searched. */
  #searched = 0;
  #last: { text: string; mayBe?: string } | undefined;
  #tooSlow = false;

  constructor(
    private readonly source: string,
    private readonly expression: RegExp,
    private readonly group: string | undefined,
  ) {}

  add(text: string): void {
    if (this.#tooSlow) return;
    this.#text += text;
    if (this.#text.length < PIECE_CHARACTERS) return;
    // The last line may go on, unless it is itself too long to keep.
    const lineEnd = this.#text.lastIndexOf('\n') + 1;
    this.#search(this.#text.length - lineEnd < OVERLAP_CHARACTERS ? lineEnd : this.#text.length);
  }

  /** The figure, if anything matched. It throws if that is no number, or if the search took too long. */
  finish(): number | undefined {
    if (!this.#tooSlow) this.#search(this.#text.length);
    if (this.#tooSlow) {
      const remedy = 'Start it with fixed text, or with ^.';
      throw new InputError('no-figure', `/${this.source}/ takes too long on this output. ${remedy}`);
    }
    if (!this.#last) return undefined;
    const { text, mayBe } = this.#last;
    if (mayBe) {
      const remedy = 'Put all its digits in the group, or the other number in the pattern outside the group.';
      throw new InputError(
        'no-figure',
        `/${this.source}/ takes ${text} from "${mayBe}", which may be one number. ${remedy}`,
      );
    }
    const figure = Number(
      GROUPED_NUMBER.test(text) ? text.replace(/[, '’]/g, '') : NUMBER.test(text) ? text : NaN,
    );
    if (Number.isFinite(figure)) return figure;
    throw invalid(`what /${this.source}/ takes from the output`, 'a number', text, 'no-figure');
  }

  #search(length: number): void {
    const fresh = stripVTControlCharacters(this.#text.slice(this.#searched, length)).replace(
      GROUPING_SPACE,
      '',
    );
    const text = this.#text.slice(0, this.#searched) + fresh;
    let last: RegExpMatchArray | undefined;
    const search = (): void => {
      for (last of text.matchAll(this.expression));
    };
    try {
      // Nothing else can stop a regular expression.
      runInNewContext('search()', { search }, { timeout: LONGEST_SEARCH_MS });
    } catch {
      this.#tooSlow = true;
    }
    if (last && last.index! + last[0].length > this.#searched) {
      const { indices } = last;
      const span = (this.group ? indices!.groups![this.group] : (indices![1] ?? indices![0])) ?? [0, 0];
      this.#last = { text: text.slice(...span).trim(), mayBe: withNeighbours(last, span) };
    }
    const kept = text.slice(-OVERLAP_CHARACTERS);
    this.#text = kept + this.#text.slice(length);
    this.#searched = kept.length;
  }
}

/** The figure is the named group, or else the first group, or else the whole match. */
export function metricOf(pattern: string | RegExp): Metric {
  let given: RegExp;
  try {
    given = pattern instanceof RegExp ? pattern : new RegExp(pattern.replaceAll('(?P<', '(?<'), 'm');
  } catch (error) {
    throw invalid('metric', `a regular expression (${(error as Error).message})`, pattern);
  }
  const flags = `${given.flags.replace(/[dgy]/g, '')}dg`;
  const expression = new RegExp(fromStartOfRun(given.source), flags);
  const [group] = Object.keys(new RegExp(`${given.source}|`, flags).exec('')?.groups ?? {});
  return {
    name: group?.replaceAll('_', ' ').trim() || (pattern instanceof RegExp ? pattern.source : pattern),
    reader: () => new MetricReader(given.source, expression, group),
    source: given.source,
  };
}

/** Reads the metrics of one run: each from stdout, or with a warning from stderr if stdout has no match. */
export class FigureReader {
  readonly #readers: { source: string; stdout: MetricReader; stderr: MetricReader }[];

  constructor(metrics: readonly Metric[]) {
    this.#readers = metrics.map(({ source, reader }) => ({ source, stdout: reader(), stderr: reader() }));
  }

  readonly add = (stream: 'stdout' | 'stderr', text: string): void => {
    for (const readers of this.#readers) readers[stream].add(text);
  };

  figures(warn: (message: string) => void): number[] {
    return this.#readers.map(({ source, stdout, stderr }) => {
      const usual = stdout.finish();
      const figure = usual ?? stderr.finish();
      if (figure === undefined)
        throw new InputError('no-figure', `Nothing in the output matches /${source}/.`);
      if (usual === undefined)
        warn(`Nothing on stdout matches /${source}/, so its figure was taken from stderr.`);
      return figure;
    });
  }
}
