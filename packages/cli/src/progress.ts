/** One line on stderr that is rewritten as work goes on. Where stderr is no terminal, nothing is written. */
import { terminalSafe } from '@gpu/report';

let shown = false;

export function showsProgress(): boolean {
  return process.stderr.isTTY && process.env.TERM !== 'dumb';
}

export function showProgress(text: string): void {
  if (!showsProgress()) return;
  // A line that wrapped could not be rewritten.
  process.stderr.write(`\r${terminalSafe(text).slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  shown = true;
}

/** Whatever prints a note or a result calls this first. */
export function clearProgress(): void {
  if (shown) process.stderr.write('\r\x1b[K');
  shown = false;
}
