import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

/** The emulator's own count of what is still allocated when a process that never disposes of its device exits. */
async function liveAfter(holds) {
  const folder = mkdtempSync(join(tmpdir(), 'usage-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const script = `
    import { occupy } from '@gpu/cotenant';
    import { openDevice } from '@gpu/hip-native';
    const device = await openDevice();
    for (let i = 0; i < ${holds}; i++) {
      await (await occupy(device, { units: 1, load: i % 250 ? 'idle' : 'memory' })).release();
    }
    await device.synchronize();
    process.exit();`;
  const env = { GPU_SDK_EMULATOR_USAGE: join(folder, 'usage') };
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  expect(await startNode(['--input-type=module', '-e', script], { env, cwd }).finished).toMatchObject({
    status: 0,
    stderr: '',
  });
  return JSON.parse(readFileSync(env.GPU_SDK_EMULATOR_USAGE, 'utf8')).live;
}

it('leaves no more behind after a thousand holds than after one', async () => {
  const afterOne = await liveAfter(1);
  expect(afterOne.streams).toBe(2);
  expect(await liveAfter(1000)).toEqual(afterOne);
}, 240_000);
