/** One wave that stays on a unit and takes a share of its FP32 issue slots, as a stray kernel would. */
import { ticksOf, waitUntil, type Device } from '@gpu/hip-native';

const SOURCE = `
#include <gpu/prelude.h>

extern "C" __global__ void busy(gpu::u32* flags, gpu::u32 burst, gpu::u64 ticks, float factor) {
  gpu::store_system(flags, gpu::unit_id() + 1);
  float x[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  // The look at the host's flag is the pause between two bursts.
  for (gpu::Deadline deadline(ticks); !gpu::load_system(flags + 1) && !deadline.passed();) {
#pragma unroll 1
    for (gpu::u32 turn = 0; turn < burst; turn++) {
#pragma unroll
      for (float& each : x) each = fmaf(each, factor, 1);
    }
  }
  for (float each : x) flags[2] += each;
}`;
const LONGEST_STAY_MS = 10_000;

export type StartBusyBlock = (burst: number) => Promise<{ unit: number } & AsyncDisposable>;

export async function loadBusyBlock(device: Device): Promise<StartBusyBlock> {
  const kernel = (await device.compile(SOURCE)).kernel('busy', ['ptr', 'u32', 'u64', 'f32']);
  const stream = device.createStream();
  const memory = await device.alloc(12, { kind: 'mapped' });
  return async (burst) => {
    const flags = memory.view(Uint32Array).fill(0);
    const parking = await stream.park({
      reason: 'a busy block',
      units: 1,
      stop: () => Atomics.store(flags, 1, 1),
    });
    kernel.launch(
      { grid: 1, block: device.info.waveSize, stream },
      memory,
      burst,
      ticksOf(device, LONGEST_STAY_MS),
      0.5,
    );
    await waitUntil('the busy block to start', () => Atomics.load(flags, 0) > 0, { timeoutMs: 5000 });
    return {
      unit: flags[0]! - 1,
      async [Symbol.asyncDispose]() {
        parking[Symbol.dispose]();
        await stream.synchronize();
      },
    };
  };
}
