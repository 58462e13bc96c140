/** A compiler's answer. There is no image if the source has errors. */
export interface Compiled {
  readonly image: Uint8Array | undefined;
  readonly log: string;
}

/** A compiler for one target. */
export interface Compiler {
  /** Changes whenever the same input could give another image. */
  readonly identity: string;
  compile(
    source: string,
    options: { name: string; includeDirs: readonly string[]; flags: readonly string[]; signal: AbortSignal },
  ): Promise<Compiled>;
}
