import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startNode } from '../../../../tools/testing/cli.js';

/** Runs a script of this folder on the emulator, which counts its calls and what it never released. */
export async function runCounted(script: string, args: string[], env: NodeJS.ProcessEnv) {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-stress-'));
  const usage = join(folder, 'usage.json');
  try {
    const path = fileURLToPath(new URL(script, import.meta.url));
    const finished = await startNode(['--expose-gc', path, ...args], {
      env: { ...env, GPU_SDK_EMULATOR_USAGE: usage },
    }).finished;
    if (finished.status !== 0)
      throw new Error(`${script} ended with ${finished.status ?? finished.signal}:\n${finished.stderr}`);
    const { live, calls } = JSON.parse(readFileSync(usage, 'utf8')) as Record<
      'live' | 'calls',
      Record<string, number>
    >;
    const leaked = Object.fromEntries(
      Object.entries(live).filter(([name, count]) => count > 0 && !name.endsWith('Bytes')),
    );
    return { printed: JSON.parse(finished.stdout), stderr: finished.stderr, leaked, calls };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
