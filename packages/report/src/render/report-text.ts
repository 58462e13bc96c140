import stringWidth from 'string-width';
import { deviceFacts } from '../identity.js';
import type { Report, Result } from '../report.js';
import { paint, terminalSafe, wrap, type TextOptions } from '../terminal.js';
import { factLines } from './outline-text.js';
import { explanation, reportTitle, reportVerdict, resultGroups } from './report-parts.js';

export function reportText(report: Report, options: TextOptions): string {
  const widest = (text: (result: Result) => string): number =>
    report.results.reduce((max, result) => Math.max(max, stringWidth(terminalSafe(text(result)))), 0);
  const statusWidth = widest((result) => result.status);
  const idWidth = widest((result) => result.id);

  const resultLines = (result: Result, emulated: boolean): string[] => {
    const id = terminalSafe(result.id);
    const status =
      result.status === 'pass' || result.status === 'skip' ? result.status : result.status.toUpperCase();
    const tag = emulated ? 'emulated  ' : '';
    const indent = statusWidth + idWidth + tag.length + 6;
    const [first, ...rest] = wrap(result.summary, (options.width ?? Infinity) - indent);
    const lead = `  ${paint(status.padEnd(statusWidth), result.status, options)}  ${id}`;
    return [
      `${lead}${' '.repeat(idWidth - stringWidth(id))}  ${paint(tag, 'dim', options)}${first}`.trimEnd(),
      ...rest.map((line) => ' '.repeat(indent) + line),
      ...(result.status === 'pass'
        ? []
        : factLines(explanation(result), ' '.repeat(statusWidth + 6), options)),
    ];
  };

  const tool = report.tool ? `  ${terminalSafe(`${report.tool.name} ${report.tool.version}`)}` : '';
  const blocks = [[paint(terminalSafe(reportTitle(report)), 'bold', options) + paint(tool, 'dim', options)]];
  for (const { title, device, results } of resultGroups(report)) {
    const identity = (device ? deviceFacts(device) : []).map((fact) => fact.join(' ')).join(', ');
    blocks.push([
      paint(terminalSafe(title), 'bold', options),
      ...(identity
        ? wrap(terminalSafe(identity), options.width).map((line) => paint(line, 'dim', options))
        : []),
      ...results.flatMap((result) => resultLines(result, device?.emulated ?? false)),
    ]);
  }
  const verdict = reportVerdict(report);
  blocks.push([paint(verdict.text, verdict.status, options)]);
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
