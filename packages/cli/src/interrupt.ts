const signals = ['SIGINT', 'SIGTERM'] as const;

/** Turns the first Ctrl-C or SIGTERM into an abort, so that a command can keep its results. A second ends it. */
export function abortOnInterrupt(): { readonly signal: AbortSignal } & Disposable {
  const controller = new AbortController();
  const stopListening = (): void => signals.forEach((name) => process.off(name, abort));
  const abort = (): void => {
    stopListening();
    controller.abort();
  };
  signals.forEach((name) => process.on(name, abort));
  return { signal: controller.signal, [Symbol.dispose]: stopListening };
}
