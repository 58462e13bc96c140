import { defineCheck, type Check } from '@gpu/check';
import { judgeBandwidth, SIBLING_FLOORS } from './bandwidth/judge.js';
import { measureBandwidth } from './bandwidth/measure.js';
import { judgeBurn } from './burn/judge.js';
import { measureBurn } from './burn/measure.js';
import { judgeMemory } from './memory/judge.js';
import { measureMemory } from './memory/measure.js';
import { judgeUnits } from './units/judge.js';
import { measureUnits } from './units/measure.js';

/** The checks that load a GPU's own units and memory. */
export const hardwareChecks: readonly Check[] = [
  defineCheck({
    id: 'health.units',
    title: 'every unit computes the same bits, in the same cycles',
    module: import.meta.url,
    sideBySide: true,
    measure: measureUnits,
    judge: judgeUnits,
  }),
  // This comes before the memory test, whose freeing slows the GPU for a while. It runs alone, since GPUs share
  // the host's memory and their links to it.
  defineCheck({
    id: 'health.bandwidth',
    title: "memory, arithmetic and the host's link are about as fast as on its siblings",
    module: import.meta.url,
    level: 'full',
    siblingFloors: SIBLING_FLOORS,
    measure: measureBandwidth,
    judge: judgeBandwidth,
  }),
  defineCheck({
    id: 'health.memory',
    title: 'the free device memory holds what is written to it',
    module: import.meta.url,
    level: 'full',
    sideBySide: ({ memoryFromHost }) => !memoryFromHost,
    measure: measureMemory,
    judge: judgeMemory,
  }),
  defineCheck({
    id: 'health.burn',
    title: 'all GPUs at once compute rightly at full power',
    module: import.meta.url,
    level: 'burn',
    scope: 'node',
    durationMs: 60_000,
    siblingFloors: { speed: 0.8 },
    measure: measureBurn,
    judge: judgeBurn,
  }),
];
