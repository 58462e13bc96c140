/** The process in which checks run. Only it touches a driver, so the runner survives whatever a driver does. */
import { endWithParent, GpuError, listDevices, openDevice, type Device } from '@gpu/hip-native';
import { firstCause, invalid } from '@gpu/report';
import type { Verdict } from './check.js';
import type { Answers, Reply, Request, Thrown } from './protocol.js';
import { loadChecks } from './select.js';

const verdicts: readonly unknown[] = ['pass', 'warn', 'fail', 'inconclusive', 'skip'];

/** Keeps the context from one check to the next, since making one takes a fifth of a second. */
let keeper: Device | undefined;

function send(reply: Reply): void {
  process.send!(reply);
}

async function run({ id, module, setting }: Extract<Request, { type: 'run' }>): Promise<Verdict> {
  const check = (await loadChecks(module)).find((candidate) => candidate.id === id);
  if (!check) throw new Error(`${module} does not export the check ${id}.`);
  const reason = check.skip?.(setting);
  if (reason !== undefined) return { status: 'skip', summary: reason };

  const { backend, index } = setting.info;
  const choice = { backend, index };
  if (keeper?.info.index !== index) {
    await keeper?.dispose();
    keeper = await openDevice(choice);
  }
  // After an error the runner ends this process, which is quicker and surer than disposing of the device.
  const device = await openDevice(choice);
  const progress = (message: string): void => send({ type: 'progress', message });
  const verdict = check.judge(await check.measure({ ...setting, device, progress }), setting);
  if (!verdicts.includes(verdict?.status) || typeof verdict.summary !== 'string') {
    throw invalid(`the verdict of ${id}`, `a summary with a status of ${verdicts.join(', ')}`, verdict);
  }
  if (verdict.status !== 'fail' && verdict.status !== 'inconclusive' && !device.disposed) {
    // Work left behind, and any fault in it, belongs to this check and not to the next.
    await device.synchronize({ timeoutMs: setting.timeoutMs });
    await device.dispose();
  }
  return verdict;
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
