import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DeviceInfo } from '@gpu/hip-native';
import type { HoldPlan } from '../hold/plan.js';
import type { HoldRequest } from '../hold/request.js';
import type { Contender, Engagement, Stage } from '../launch/contender.js';
import type { Observation } from '../launch/contention.js';
import { newLedger, readLedger, type Ledger } from './ledger.js';
import { injectedLibrary } from './payload.js';

/** What the launcher learnt by taking a hold itself, before the program started. */
export interface Survey {
  readonly plan: HoldPlan;
  readonly keepsOutAll?: boolean;
}

const ENDED_EARLY =
  "The program's work stood still for the whole lease, or one of its calls waited for the hold. " +
  'Raise --lease if the work is only long.';

export function observe(ledger: Ledger, { plan, keepsOutAll }: Survey, graceMs: number): Observation {
  const { held, otherDevice, tooLarge, besideCapture, blocked, cutShort } = ledger;
  const unheld = { otherDevice, tooLarge, besideCapture, blocked, cutShort };
  const upMs = ledger.heldNs / 1e6;
  return {
    method: 'injected',
    units: ledger.units,
    sharedBytes: plan.sharedBytes,
    keepsOutKernelsWithoutShared: ledger.units.length > 0 ? keepsOutAll : undefined,
    heldMs: plan.units > 0 ? upMs : 0,
    gpuMs: upMs,
    launches: { total: Object.values(unheld).reduce((sum, count) => sum + count, held), held, ...unheld },
    // The blocks also copy during the pause, which the ledger's time leaves out.
    bytesPerSecond: ledger.bytesMoved > 0 ? (1000 * ledger.bytesMoved) / (upMs + graceMs) : undefined,
    moved: ledger.moves > 0,
    overlapped: ledger.overlaps > 0,
    endedEarly: cutShort > 0 ? ENDED_EARLY : undefined,
    failure: ledger.failed > 0 ? ledger.failure : undefined,
  };
}

/** Holds from inside the program and its children. On NVIDIA, processes take turns on the whole GPU. */
export class InjectedContender implements Contender {
  constructor(
    private readonly stage: Stage,
    readonly device: DeviceInfo,
    private readonly surveys: ReadonlyMap<HoldRequest, Survey>,
    private readonly payload: { cupti: readonly string[]; ptx: Uint8Array },
  ) {}

  async engage(request: HoldRequest): Promise<Engagement> {
    const { supervisor, log, graceMs } = this.stage;
    const survey = this.surveys.get(request)!;
    const folder = await mkdtemp(join(supervisor.folder, 'run-'));
    const files = {
      ledger: newLedger(this.device, survey.plan, graceMs),
      'hold.ptx': this.payload.ptx,
      'cupti-paths': this.payload.cupti.map((path) => `${path}\0`).join(''),
      'log-path': log.path ?? '',
    };
    await Promise.all(Object.entries(files).map(([name, content]) => writeFile(join(folder, name), content)));
    return {
      env: { CUDA_INJECTION64_PATH: injectedLibrary(), GPU_SDK_COTENANT_FOLDER: folder },
      async finish() {
        const ledger = readLedger(await readFile(join(folder, 'ledger')));
        await rm(folder, { recursive: true });
        return observe(ledger, survey, graceMs);
      },
    };
  }
}
