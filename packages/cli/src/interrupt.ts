/** What Ctrl-C and SIGTERM do, in every command. */
import { EXIT } from './status.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
const SAME_SIGNAL_MS = 100;
const controller = new AbortController();
let commandStopsItself = false;

/** The first signal ends the command with status 130. A second ends the process at once, whatever it is doing. */
export function handleInterrupts(): void {
  const stop = (): void => {
    process.off('SIGINT', stop);
    // `timeout` sends one SIGTERM to the command and another to its group, and the two count as one.
    setTimeout(() => process.off('SIGTERM', stop), SAME_SIGNAL_MS).unref();
    if (!commandStopsItself) process.exit(EXIT.interrupted);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, stop);
}

/** Until this is disposed of, the first signal only aborts `signal`, so that the command can keep its results. */
export function abortOnInterrupt(): { readonly signal: AbortSignal } & Disposable {
  commandStopsItself = true;
  return { signal: controller.signal, [Symbol.dispose]: () => void (commandStopsItself = false) };
}

export function wasInterrupted(): boolean {
  return controller.signal.aborted;
}
