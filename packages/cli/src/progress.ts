import { terminalSafe } from '@gpu/report';

/** One line on stderr that is rewritten as work goes on. Where stderr is no terminal, it writes nothing. */
export class Progress implements Disposable {
  readonly #enabled = process.stderr.isTTY && process.env.TERM !== 'dumb';
  #shown = false;

  show(text: string): void {
    if (!this.#enabled) return;
    // A line that wrapped could not be rewritten.
    process.stderr.write(`\r${terminalSafe(text).slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    this.#shown = true;
  }

  /** Call it before printing anything else. */
  clear(): void {
    if (this.#shown) process.stderr.write('\r\x1b[K');
    this.#shown = false;
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}
