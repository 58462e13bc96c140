/** The process in which variants run. One that faults or hangs takes only this process with it. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { reportProgress, serve } from '@gpu/core/worker';
import { endWithParent, openDevice, type DeviceInfo, type DeviceOptions } from '@gpu/hip-native';
import { VariantRunner, type Setup } from './runner.js';

export interface WorkerService extends Pick<VariantRunner, 'load' | 'measure'> {
  open(choice: DeviceOptions, setup: Setup): Promise<DeviceInfo>;
}

let runner: VariantRunner;

// Nobody sees this process's output, and the binding warns of such things as a signature of the wrong types.
process.on('warning', ({ message }) => reportProgress(message));

serve<WorkerService>(
  {
    async open(choice, setup) {
      const device = await openDevice(choice);
      runner = await VariantRunner.create(device, setup, () => reportProgress());
      return device.info;
    },
    // Node emits a warning a moment later, and progress after a call's answer would be lost.
    load: (variant) => runner.load(variant).finally(nextTurn),
    measure: (variant) => runner.measure(variant),
  },
  endWithParent,
);
