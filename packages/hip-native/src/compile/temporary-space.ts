import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileError, makeTemporaryFolder } from '@gpu/core/files';

/** About what a compiler writes for a small kernel. */
const TRIAL_BYTES = 2 ** 20;

/**
 * hiprtc keeps its work in temporary files. When it cannot write those, it fails in ways that look like a crash or
 * an error in the source. Called after a failure, this throws the true cause if that is what it was.
 */
export function requireTemporarySpace(): void {
  const folder = makeTemporaryFolder('gpu-trial-');
  try {
    writeFileSync(join(folder, 'trial'), new Uint8Array(TRIAL_BYTES));
  } catch (error) {
    throw fileError('write', `the compiler's temporary files in ${tmpdir()} (TMPDIR)`, error);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
