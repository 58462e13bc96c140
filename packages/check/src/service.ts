/** What the checks' process does. Only it touches a driver, so the runner survives whatever a driver does. */
import { GpuError, InputError } from '@gpu/core';
import { reportProgress } from '@gpu/core/worker';
import { openDevice, type Device, type DeviceInfo } from '@gpu/hip-native';
import type { Check, CheckContext, CheckSetting } from './check.js';
import { importChecks } from './load.js';
import { allowingForModes } from './modes.js';
import { conclusionOf, leavesProcessSound, threw, type Conclusion } from './results.js';
import { skipVerdict, soundVerdict } from './verdict.js';

export { listDevices } from '@gpu/hip-native';

/** Keeps each device's context from one check to the next, since making one takes a fifth of a second. */
const openContexts = new Map<number, Device>();

async function closeContexts(): Promise<void> {
  for (const [index, context] of openContexts) {
    openContexts.delete(index);
    await context.dispose();
  }
}

async function open({ backend, index, pciBusId, uuid }: DeviceInfo): Promise<Device> {
  if (!openContexts.has(index)) openContexts.set(index, await openDevice({ backend, index }));
  // A new process numbers the devices afresh, and one may have been lost since the run began.
  const now = openContexts.get(index)!.info;
  if (now.pciBusId !== pciBusId || now.uuid !== uuid) {
    const reason = `Device ${index} is now another GPU: it was ${uuid} at ${pciBusId}, and is ${now.uuid} at ${now.pciBusId}.`;
    throw new GpuError('no-device', reason, {
      remedy: 'Look for a GPU that fell off the bus (lspci, dmesg).',
    });
  }
  return openDevice({ backend, index });
}

function contextOf(
  check: Check,
  setting: CheckSetting,
  devices: Device[],
  partOfNode: boolean,
): CheckContext {
  const context = { ...setting, devices, partOfNode, progress: reportProgress };
  if (check.level !== 'passive') return { ...context, device: devices[0]! };
  return Object.defineProperty(context as typeof context & CheckContext, 'device', {
    get: () => {
      throw new InputError('bad-check-module', `${check.id} is passive, so it has no device to use.`);
    },
  });
}

async function conclude(
  check: Check,
  data: unknown,
  setting: CheckSetting,
  device?: Device,
): Promise<Conclusion> {
  const verdict = soundVerdict(check.id, check.judge(data, setting));
  if (verdict.status !== 'fail' && verdict.status !== 'inconclusive' && device?.disposed === false) {
    // Work left behind, and any fault in it, belongs to this check and not to the next.
    await device.synchronize({ timeoutMs: setting.timeoutMs });
  }
  const { assumesAllUnits: assumes } = check;
  const assumed = typeof assumes === 'function' ? assumes(data) : assumes;
  return conclusionOf(assumed ? allowingForModes(verdict, setting.info) : verdict);
}

/**
 * Measures once, and gives a conclusion for each setting's device. One that skips or cannot be opened is left out
 * of the measurement, and the others go on.
 *
 * @param visibleCount - How many devices the run can see.
 * @param program - The path of the runner's main script, whose packages the check's module may import.
 */
export async function run(
  id: string,
  module: string,
  settings: readonly CheckSetting[],
  visibleCount: number,
  program?: string,
): Promise<Conclusion[]> {
  const check = (await importChecks(module, program)).find((candidate) => candidate.id === id);
  if (!check) throw new InputError('bad-check-module', `${module} does not export the check ${id}.`);
  const passive = check.level === 'passive';
  if (passive) await closeContexts();

  // After an error the runner ends this process, which is quicker and surer than disposing of the devices.
  const conclusions = new Map<CheckSetting, Conclusion>();
  const devices = new Map<CheckSetting, Device>();
  for (const setting of settings) {
    try {
      const skipped = skipVerdict(check, setting);
      if (skipped) conclusions.set(setting, conclusionOf(skipped));
      else if (!passive) devices.set(setting, await open(setting.info));
    } catch (error) {
      conclusions.set(setting, threw(error));
    }
  }
  const measured = settings.filter((setting) => !conclusions.has(setting));
  const partOfNode = measured.length < visibleCount;
  const data =
    measured[0] && (await check.measure(contextOf(check, measured[0], [...devices.values()], partOfNode)));
  for (const setting of measured) {
    conclusions.set(setting, await conclude(check, data, setting, devices.get(setting)).catch(threw));
  }
  // Freeing memory may wait for every GPU of the process, so it is not done while one of them may have hung.
  if ([...conclusions.values()].every(leavesProcessSound)) {
    for (const [setting, device] of devices) {
      await device.dispose().catch((error: unknown) => conclusions.set(setting, threw(error)));
    }
  }
  return settings.map((setting) => conclusions.get(setting)!);
}
