import assert from 'node:assert/strict';
import { compile, GpuError, openDevice } from '@gpu/hip-native';

async function main(): Promise<void> {
  await using device = await openDevice();
  using data = await device.upload(Float32Array.of(1, 2, 3));
  const copy: Float32Array = await data.read();
  assert.deepEqual([...copy], [1, 2, 3]);
  // @ts-expect-error The host cannot see device memory.
  assert.throws(() => data.view(Float32Array), GpuError);

  // Only the compiler's own process, once it is found and started, can say that this is no library.
  process.env.GPU_SDK_NVRTC_LIBRARY = `${process.cwd()}/package.json`;
  await assert.rejects(compile('// Nothing.', 'sm_90'), /package\.json: (invalid ELF header|file too short)/);
}

void main().then(() => console.log('done'));
