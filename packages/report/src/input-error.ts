/** A bad file, flag or argument. The `gpu` command prints its message and exits 2. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    /** Stable and kebab-case, for scripts and the troubleshooting page. */
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
