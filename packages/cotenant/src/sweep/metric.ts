import { stripVTControlCharacters } from 'node:util';
import { InputError, invalid } from '@gpu/core';

/** A way to take a figure from a program's output. */
export interface Metric {
  /** Its named group's name, or else its pattern. */
  readonly name: string;
  /** From the last match, since warm-up rounds come first. It throws if there is no number there. */
  read(output: string): number;
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED_NUMBER = /^[-+]?[1-9]\d{0,2}((,\d{3})+\.\d+|(,\d{3}){2,})$/;

/** The figure is the named group, or else the first group, or else the whole match. */
export function metricOf(pattern: string | RegExp): Metric {
  let expression: RegExp;
  try {
    if (pattern instanceof RegExp) expression = new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, '')}g`);
    else expression = new RegExp(pattern.replaceAll('(?P<', '(?<'), 'gm');
  } catch (error) {
    throw invalid('metric', `a regular expression (${(error as Error).message})`, pattern);
  }
  const [group] = Object.keys(new RegExp(`${expression.source}|`, expression.flags).exec('')?.groups ?? {});
  return {
    name: group?.replaceAll('_', ' ').trim() || (pattern instanceof RegExp ? pattern.source : pattern),
    read(output) {
      let last: RegExpMatchArray | undefined;
      for (last of stripVTControlCharacters(output).matchAll(expression));
      if (!last) throw new InputError('no-figure', `Nothing in the output matches /${expression.source}/.`);
      const text = (group ? (last.groups![group] ?? '') : (last[1] ?? last[0])).trim();
      // A lone comma may be a decimal one, so 1,234 is refused.
      const figure = Number(
        GROUPED_NUMBER.test(text) ? text.replaceAll(',', '') : NUMBER.test(text) ? text : NaN,
      );
      if (Number.isFinite(figure)) return figure;
      throw invalid(`what /${expression.source}/ takes from the output`, 'a number', text, 'no-figure');
    },
  };
}
