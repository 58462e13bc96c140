import type { Compiled } from '@gpu/emulator';

/** All but the source that goes into a compilation. */
export interface CompilerInput {
  readonly name: string;
  readonly includeDirs: readonly string[];
  readonly flags: readonly string[];
  readonly templates: readonly string[];
  readonly signal: AbortSignal;
}

/** A compiler for one target. */
export interface Compiler {
  /** Changes whenever the same input could give another image. */
  readonly identity: string;
  compile(source: string, input: CompilerInput): Promise<Compiled>;
}

/** What a compiler said of an image that it made. */
export interface CompilerNotes {
  readonly log: string;
  /** The symbol of each name in the option `templates`. */
  readonly symbols: Readonly<Record<string, string>>;
}

/** The notes go with the very array that a compilation gave, so that they reach the module that is loaded from it. */
export const compilerNotes: WeakMap<Uint8Array, CompilerNotes> = new WeakMap();
