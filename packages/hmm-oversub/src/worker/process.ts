/** A worker's process. It does one thing at a time, when asked, so its parent's waits are the barriers. */
import { endWithParent, GpuError, openDevice, type Device } from '@gpu/hip-native';
import { surveyMachine } from '../plan/survey.js';
import { measureLink } from './link.js';
import type { Reply, Request, Service } from './protocol.js';
import { patiently, Worker } from './worker.js';

const progressEveryMs = 100;
let device: Device;
let worker: Worker;
let lastProgressMs = 0;

function send(reply: Reply): void {
  process.send!(reply);
}

function onProgress(doneBytes: number): void {
  if (performance.now() - lastProgressMs < progressEveryMs) return;
  lastProgressMs = performance.now();
  send({ type: 'progress', doneBytes });
}

const service: Service = {
  async open(choice) {
    endWithParent();
    device = await openDevice({ ...choice, ...patiently });
  },
  survey: () => surveyMachine(device),
  async measureLink(copyBytes) {
    // Disposing of a device waits until its memory is really free again.
    await using borrowed = await openDevice({ backend: device.info.backend, index: device.info.index });
    return await measureLink(borrowed, copyBytes, patiently);
  },
  async load(workload) {
    worker = await Worker.start(device, workload, onProgress);
  },
  leaveFree: (bytes) => worker.leaveFree(bytes),
  freeBytes: () => worker.freeBytes(),
  allocate: (layout) => worker.allocate(layout),
  fill: (pattern, seed) => worker.fill(pattern, seed),
  pass: () => worker.pass(),
  verify: () => worker.verify(),
  // The end of the process frees its memory sooner than the driver's calls would.
  close: () => process.exit(0),
};

process.on('message', ({ method, values }: Request) => {
  const perform = service[method].bind(service) as (...values: unknown[]) => Promise<unknown>;
  perform(...values).then(
    (value) => send({ type: 'answer', value }),
    (error: unknown) =>
      send({
        type: 'thrown',
        message: error instanceof Error ? error.message : String(error),
        code: error instanceof GpuError ? error.code : undefined,
      }),
  );
});
