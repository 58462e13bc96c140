import type { Compiled } from '@gpu/emulator';

/** A compiler for one target. */
export interface Compiler {
  /** Changes whenever the same input could give another image. */
  readonly identity: string;
  compile(
    source: string,
    options: { name: string; includeDirs: readonly string[]; flags: readonly string[]; signal: AbortSignal },
  ): Promise<Compiled>;
}
