// Another process's load: it keeps a kernel on the GPU until its parent ends it, and says when it has begun.
import { endWithParent, openDevice } from '@gpu/hip-native';

const SOURCE = `
#include <gpu/prelude.h>
extern "C" __global__ void spin(gpu::u64 ticks) {
  for (gpu::Deadline deadline(ticks); !deadline.passed();) {}
}`;
const LONGEST_MS = 60_000;

endWithParent();
await using device = await openDevice();
const spin = (await device.compile(SOURCE)).kernel('spin', ['u64']);
const queue = (): void =>
  spin.launch({ grid: device.info.units, block: 256 }, Math.round(device.info.clockHz / 20));
queue();
process.send!('busy');
while (performance.now() < LONGEST_MS) {
  using before = device.stream.record();
  queue();
  await before.synchronize();
}
