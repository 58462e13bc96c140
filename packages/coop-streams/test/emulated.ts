import { fileURLToPath } from 'node:url';
import { startNode } from '../../../tools/testing/cli.js';

/**
 * Evaluates the body of an async function, which sees `coop` and `device`, on an emulator of its own: a process
 * reads the emulator's settings only once.
 */
export async function onEmulator(settings: Record<string, string>, body: string) {
  const script = `
    import * as coop from '@gpu/coop-streams';
    import { openDevice } from '@gpu/hip-native';
    const device = await openDevice({ backend: 'emulator' });
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const env = Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [`GPU_SDK_EMULATOR_${key}`, value]),
  );
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const { status, stdout, stderr } = await startNode(['--input-type=module', '-e', script], { cwd, env })
    .finished;
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
