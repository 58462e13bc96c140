import { deviceFacts } from '../identity.js';
import type { Report, Result } from '../report.js';
import type { Cell } from '../table.js';
import { paint, terminalSafe, wrap, type TextOptions } from '../terminal.js';
import { factLines } from './outline-text.js';
import {
  actionFacts,
  explanation,
  narrowingFacts,
  reportTitle,
  reportVerdict,
  resultGroups,
} from './report-parts.js';
import { tableText } from './table.js';

const INDENT = '  ';
const EMULATED: Cell = { value: 'emulated', status: 'skip' };

/** The lines of each result. All results share one table, so that the columns of every device line up. */
function resultLines({ results, devices }: Report, options: TextOptions): Map<Result, string[]> {
  const emulated = devices.flatMap(({ index, emulated }): (number | null)[] => (emulated ? [index] : []));
  const rows = results.map(({ status, id, device, summary }): Cell[] => [
    { value: status === 'pass' || status === 'skip' ? status : status.toUpperCase(), status },
    id,
    ...(emulated.length > 0 ? [emulated.includes(device) ? EMULATED : null] : []),
    summary,
  ]);
  const width = (options.width ?? Infinity) - INDENT.length;
  const [, ...texts] = tableText({ columns: rows[0]?.map(() => '') ?? [], rows }, { ...options, width });
  const under = ' '.repeat(results.reduce((most, { status }) => Math.max(most, status.length), 0) + 6);
  return new Map(
    results.map((result, at) => {
      // The checks that one cause kept from running all have the same explanation, which is given once.
      const before = results[at - 1];
      const repeats =
        result.status === 'inconclusive' &&
        before?.device === result.device &&
        before.summary === result.summary &&
        explanation(before).join() === explanation(result).join();
      const facts = result.status === 'pass' || repeats ? [] : factLines(explanation(result), under, options);
      return [result, [...texts[at]!.split('\n').map((line) => INDENT + line), ...facts]];
    }),
  );
}

export function reportText(report: Report, options: TextOptions): string {
  const lines = resultLines(report, options);
  const tool = report.tool ? `  ${terminalSafe(`${report.tool.name} ${report.tool.version}`)}` : '';
  const blocks = [[paint(terminalSafe(reportTitle(report)), 'bold', options) + paint(tool, 'dim', options)]];
  for (const { title, device, results } of resultGroups(report)) {
    const identity = (device ? deviceFacts(device) : []).map((fact) => fact.join(' ')).join(', ');
    blocks.push([
      paint(terminalSafe(title), 'bold', options),
      ...(identity
        ? wrap(terminalSafe(identity), options.width).map((line) => paint(line, 'dim', options))
        : []),
      ...results.flatMap((result) => lines.get(result)!),
    ]);
  }
  const verdict = reportVerdict(report);
  const facts = factLines([...narrowingFacts(report), ...actionFacts(report)], '', options);
  blocks.push([...facts, paint(verdict.text, verdict.status, options)]);
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
