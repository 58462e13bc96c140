export { checks } from './checks/index.js';
export { planOversub, runOversub, type Run, type RunOptions, type RunProgress } from './run/run.js';
