/** The process in which checks run. Only it touches a driver, so the runner survives whatever a driver does. */
import {
  endWithParent,
  GpuError,
  listDevices,
  openDevice,
  type Device,
  type DeviceInfo,
} from '@gpu/hip-native';
import { firstCause } from '@gpu/report';
import type { Verdict } from './check.js';
import { allowingForModes } from './modes.js';
import type { Answers, Reply, Request, Thrown } from './protocol.js';
import { loadChecks } from './select.js';
import { skipVerdict, soundVerdict } from './verdict.js';

/** Keeps the context from one check to the next, since making one takes a fifth of a second. */
let keeper: Device | undefined;

function send(reply: Reply): void {
  process.send!(reply);
}

async function open({ backend, index, pciBusId }: DeviceInfo): Promise<Device> {
  if (keeper?.info.index !== index) {
    await keeper?.dispose();
    keeper = await openDevice({ backend, index });
  }
  // A new process numbers the devices afresh, and one may have been lost since the run began.
  if (keeper.info.pciBusId !== pciBusId) {
    const reason = `Device ${index} is now another GPU: it was at ${pciBusId}, and is at ${keeper.info.pciBusId}.`;
    throw new GpuError('no-device', reason, {
      remedy: 'Look for a GPU that fell off the bus (lspci, dmesg).',
    });
  }
  return openDevice({ backend, index });
}

async function run({ id, module, setting }: Extract<Request, { type: 'run' }>): Promise<Verdict> {
  const check = (await loadChecks(module)).find((candidate) => candidate.id === id);
  if (!check) throw new Error(`${module} does not export the check ${id}.`);
  const skipped = skipVerdict(check, setting);
  if (skipped) return skipped;

  // After an error the runner ends this process, which is quicker and surer than disposing of the device.
  const device = await open(setting.info);
  const progress = (message: string): void => send({ type: 'progress', message });
  const data = await check.measure({ ...setting, device, progress });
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

function describe(thrown: unknown): Thrown {
  const error = firstCause(thrown);
  if (!(error instanceof GpuError)) return { reason: error instanceof Error ? error.message : String(error) };
  const { reason, code, call, status, statusName, remedy, log } = error;
  return { reason, code, call, status, statusName, remedy, log };
}

let tied = false;

async function answer(request: Request): Promise<Answers[keyof Answers]> {
  if (!tied) endWithParent();
  tied = true;
  return request.type === 'list' ? listDevices(request.choice) : run(request);
}

process.on('message', (request: Request) => {
  answer(request)
    .then((value) => send({ type: 'answer', value }))
    .catch((error: unknown) => send({ type: 'thrown', error: describe(error) }));
});
