export {
  defineCheck,
  type Check,
  type CheckContext,
  type CheckOptions,
  type CheckSetting,
  type Findings,
  type Level,
  type Verdict,
} from './check.js';
export { allowingForFamily, allowingForModes, isMeasuredOn, unmeasuredAdvice } from './modes.js';
export { loadChecks } from './load.js';
export type { RunEvent, RunOptions } from './options.js';
export { reportOfNoStart, runChecks } from './runner.js';
export { discoverDevices, whyNoDevices } from './discover.js';
export { deviceRecord, provenance, reportOf } from './provenance.js';
export { INTERRUPTED, ON_AN_IDLE_GPU } from './results.js';
export { kinds } from './kinds.js';
