export {
  defineCheck,
  type Check,
  type CheckContext,
  type CheckOptions,
  type CheckSetting,
  type Findings,
  type Verdict,
} from './check.js';
export { allowingForFamily, allowingForModes, unmeasuredAdvice } from './modes.js';
export { loadChecks } from './load.js';
export { runChecks, type RunEvent, type RunOptions } from './runner.js';
export { discoverDevices } from './discover.js';
export { deviceRecord, provenance } from './provenance.js';
export { kinds } from './kinds.js';
