import { occupy, sweep } from '@gpu/cotenant';
import { openDevice } from '@gpu/hip-native';
import { renderSweep } from '@gpu/report';

await using device = await openDevice({ fallback: 'emulator' });
const module = await device.compile(`
  #include <gpu/prelude.h>
  extern "C" __global__ void work() { gpu::sleep(100000); }`);
const work = module.kernel('work', []);

{
  await using hold = await occupy(device, { units: 2, placement: 'packed' });
  console.log(`Holding units ${hold.units.join(', ')}`);
}

// Each block takes a unit to itself, so the time follows the units that are left.
const launch = { grid: 6 * device.info.units, block: 64, dynamicShared: device.info.limits.sharedPerBlock };
async function timeOnDevice(): Promise<number> {
  using start = device.stream.record({ timed: true });
  work.launch(launch);
  using end = device.stream.record({ timed: true });
  await end.synchronize();
  return end.msSince(start);
}
console.log(
  renderSweep(await sweep(device, timeOnDevice, { counts: [1, 2, 4], unit: 'ms', better: 'lower' })),
);
