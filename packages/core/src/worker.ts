export { serve, reportProgress } from './worker/serve.js';
export { WorkerProcess, type CallOptions, type WorkerOptions } from './worker/worker-process.js';
export type { Service } from './worker/messages.js';
