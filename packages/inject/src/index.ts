// Running a program
export { Supervisor, type Supervised } from './process/supervisor.js';
export type { ProcessSet } from './process/process-set.js';
export {
  cannotStart,
  checkedCommand,
  runProgram,
  type ProgramOptions,
  type ProgramResult,
} from './process/program.js';

// The library inside it
export { prepareInjection, type Injection, type InjectionOptions } from './library/injection.js';
export { lostLaunches, uuidDigits, type InjectedHold, type RunState } from './library/run-state.js';
export { watchAmdRuntime, type RuntimeWatch } from './library/amd-runtime.js';
export type { LaunchSink, RecordedDevice, RecordedShape } from './library/launch-log.js';
export { findCupti } from './library/cupti.js';
export { refuseProfilers } from './library/profilers.js';
