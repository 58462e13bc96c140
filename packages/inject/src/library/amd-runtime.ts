import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Supervisor } from '../process/supervisor.js';
import { injectedLibrary } from './payload.js';

/** Tells whether any process of a program started AMD's runtime, however briefly. */
export interface RuntimeWatch {
  /** With these in its environment, the runtime loads our library, which only leaves a sign. */
  readonly env: NodeJS.ProcessEnv;
  /** When the first process started it, on the clock of `Date.now`. */
  startedAt(): number | undefined;
}

/** `env` is the program's, whose own tools are kept. The runtime loads none of them under rocprofv3. */
export function watchAmdRuntime({ folder }: Supervisor, env: NodeJS.ProcessEnv): RuntimeWatch {
  const sign = join(folder, randomUUID());
  // The runtime splits the list at spaces, and takes a backslash as an escape.
  const library = injectedLibrary().replace(/[ "\\]/g, '\\$&');
  return {
    env: { HSA_TOOLS_LIB: [env.HSA_TOOLS_LIB || [], library].flat().join(' '), GPU_SDK_INJECT_SIGN: sign },
    startedAt: () => statSync(sign, { throwIfNoEntry: false })?.mtimeMs,
  };
}
