// A program for the emulator: `steps.mjs STEPS KERNEL...` launches those kernels in each step. A block of any of them
// fills a unit for a while, so that a kernel's time is that of its rounds.
import { openDevice } from '@gpu/hip-native';

const NAMES = ['wide', 'narrow', 'paired', 'long_grid', 'fitted', 'growing', 'wandering', 'set_up'];
const SOURCE = `#include <gpu/prelude.h>
  ${NAMES.map((name) => `extern "C" __global__ void ${name}(unsigned ns) { gpu::sleep(ns); }`).join('\n')}`;

const device = await openDevice();
const module = await device.compile(SOURCE);
const { units, limits } = device.info;
const kernels = Object.fromEntries(NAMES.map((name) => [name, module.kernel(name, ['u32'])]));
const launch = (name, grid, ns, cluster) =>
  kernels[name].launch({ grid, block: 1, dynamicShared: limits.sharedPerBlock, cluster }, ns);

const free = Number(process.env.GPU_SDK_FREE_UNITS);
const LAUNCHES = {
  wide: () => launch('wide', units, 400_000),
  narrow: () => launch('narrow', 2, 400_000),
  paired: () => launch('paired', 6, 400_000, 2),
  long_grid: () => launch('long_grid', 168, 20_000),
  // The work of `wide`, on as many blocks as the program is told that it can use.
  fitted: () => {
    const usable = Number(process.env.GPU_SDK_USABLE_UNITS);
    launch('fitted', usable, Math.round((400_000 * units) / usable));
  },
  // It is called once more for each unit that is held, as a program that runs for a fixed time is called less.
  growing: () =>
    Array.from({ length: 1 + Number(process.env.GPU_SDK_HELD_UNITS) }, () => launch('growing', 1, 400_000)),
  // These two are called less often as units are lost, as in a program that runs for a fixed time.
  timed: (step) => step < free && LAUNCHES.wide(),
  timed_fitted: (step) => step < free && LAUNCHES.fitted(),
  tiny_once: (step) => step === 0 && launch('wide', units, 1000),
  even: () => launch('wide', 24, 400_000),
  wandering: (step) => launch('wandering', 1 + step, 1000),
};

const [steps, ...chosen] = process.argv.slice(2);
launch('set_up', 1, 1000);
for (let step = 0; step < Number(steps); step++) {
  for (const name of chosen) LAUNCHES[name](step);
  await device.stream.synchronize();
}
console.log(`done: ${steps}`);
