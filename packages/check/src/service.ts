/** What the checks' process does. Only it touches a driver, so the runner survives whatever a driver does. */
import { GpuError, InputError } from '@gpu/core';
import { reportProgress } from '@gpu/core/worker';
import { openDevice, type Device, type DeviceInfo } from '@gpu/hip-native';
import type { CheckSetting, Verdict } from './check.js';
import { importChecks } from './load.js';
import { allowingForModes } from './modes.js';
import { skipVerdict, soundVerdict } from './verdict.js';

export { listDevices } from '@gpu/hip-native';

/** Keeps the context from one check to the next, since making one takes a fifth of a second. */
let openContext: Device | undefined;

async function open({ backend, index, pciBusId, uuid }: DeviceInfo): Promise<Device> {
  if (openContext?.info.index !== index) {
    await openContext?.dispose();
    openContext = await openDevice({ backend, index });
  }
  // A new process numbers the devices afresh, and one may have been lost since the run began.
  const now = openContext.info;
  if (now.pciBusId !== pciBusId || now.uuid !== uuid) {
    const reason = `Device ${index} is now another GPU: it was ${uuid} at ${pciBusId}, and is ${now.uuid} at ${now.pciBusId}.`;
    throw new GpuError('no-device', reason, {
      remedy: 'Look for a GPU that fell off the bus (lspci, dmesg).',
    });
  }
  return openDevice({ backend, index });
}

/** @param program - The path of the runner's main script, whose packages the check's module may import. */
export async function run(
  id: string,
  module: string,
  setting: CheckSetting,
  program?: string,
): Promise<Verdict> {
  const check = (await importChecks(module, program)).find((candidate) => candidate.id === id);
  if (!check) throw new InputError('bad-check-module', `${module} does not export the check ${id}.`);
  const skipped = skipVerdict(check, setting);
  if (skipped) return skipped;

  // After an error the runner ends this process, which is quicker and surer than disposing of the device.
  const device = await open(setting.info);
  const data = await check.measure({ ...setting, device, progress: reportProgress });
  const verdict = soundVerdict(id, check.judge(data, setting));
  if (verdict.status !== 'fail' && verdict.status !== 'inconclusive' && !device.disposed) {
    // Work left behind, and any fault in it, belongs to this check and not to the next.
    await device.synchronize({ timeoutMs: setting.timeoutMs });
    await device.dispose();
  }
  const { assumesAllUnits: assumes } = check;
  return (typeof assumes === 'function' ? assumes(data) : assumes)
    ? allowingForModes(verdict, setting.info)
    : verdict;
}
