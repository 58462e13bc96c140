import type { Check } from '@gpu/check';
import { gettersCheck, syncCheck } from './checks/grid.js';
import { streamsCheck } from './checks/streams.js';
import { tooLargeCheck } from './checks/too-large.js';

/** `coop.too-large`, the three `coop.streams` checks and the two `coop.grid` checks, for `runChecks`. */
export const checks: readonly Check[] = [
  tooLargeCheck,
  streamsCheck('least'),
  streamsCheck('half'),
  streamsCheck('full'),
  gettersCheck,
  syncCheck,
];

export { cooperativeGrid } from './grid/capacity.js';
export { gridConformance, type Conformance, type ConformanceOptions } from './grid/conformance.js';
export { measureScenario } from './verdict/measure.js';
export { modeScenario, type Mode, type Policy } from './scenario/modes.js';
