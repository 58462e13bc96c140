import { formatRanges } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import type { HoldPlan } from '../hold/plan.js';
import type { HoldRequest } from '../hold/request.js';
import { Warnings } from '../hold/warnings.js';
import { GpuUseWatch } from './gpu-use.js';
import type { Observation } from './contention.js';
import type { LaunchContext } from './context.js';
import { holdingMs, startUpMs, type HolderProcess } from './holder-process.js';
import { HoldLoss, type HoldMethod, type RunHold } from './method.js';

const RENEWAL_MS = 100;
const LEASE_RAN_OUT = 'Its lease ran out.';

/** Renewals come from the launcher, so the units come back if either process is stuck. Gives a way to stop them. */
function keepRenewing(
  holder: HolderProcess,
  leaseMs: number,
  lost: HoldLoss,
  warnings: Warnings,
): () => void {
  let stopped = false;
  const renew = (): void => {
    if (stopped) return;
    holder
      .call('renew', [], { timeoutMs: leaseMs })
      .then((state) => {
        state.warnings.forEach(warnings.add);
        if (state.active) setTimeout(renew, Math.min(RENEWAL_MS, leaseMs / 4)).unref();
        else lost.note(LEASE_RAN_OUT);
      })
      .catch((error: Error) => lost.note(error.message));
  };
  renew();
  return () => (stopped = true);
}

/** Holds from a process of its own. On AMD, processes share a GPU's units. */
export class SeparateProcessMethod implements HoldMethod {
  constructor(
    private readonly context: LaunchContext,
    private holder: HolderProcess,
    private readonly device: DeviceInfo,
    private readonly plans: ReadonlyMap<HoldRequest, HoldPlan>,
  ) {}

  async begin(request: HoldRequest): Promise<RunHold> {
    const { context } = this;
    const plan = this.plans.get(request)!;
    if (!this.holder.alive) {
      const startUp = { timeoutMs: startUpMs(request), signal: context.signal };
      this.holder = await context.startHolder();
      await this.holder.call('open', [context.backendChoice], startUp);
      await this.holder.call('plan', [request], startUp);
    }
    const warnings = new Warnings(context.warnings.add);
    plan.warnings.forEach(warnings.add);
    const held = request.units > 0 ? await this.#hold(request, warnings) : undefined;
    const use = new GpuUseWatch(context, this.device);
    return {
      ...held,
      env: use.env,
      onStart: use.start,
      finish: async () => ({
        method: 'separate-process',
        units: [],
        heldMs: 0,
        sharedBytes: plan.sharedBytes,
        gpuMs: use.stop(),
        ...(await held?.release()),
        warnings: warnings.all,
      }),
    };
  }

  async #hold(
    request: HoldRequest,
    warnings: Warnings,
  ): Promise<
    Pick<RunHold, 'readyLine' | 'lost' | 'expectedUnits'> & { release(): Promise<Partial<Observation>> }
  > {
    const { holder, context } = this;
    const timeoutMs = holdingMs(request);
    const { units, keepsOutAll } = await holder.call('hold', [request], {
      timeoutMs,
      signal: context.signal,
    });
    const start = performance.now();
    const readyLine = `READY: process ${holder.pid} holds units ${formatRanges(units)}`;
    context.log.add(`${readyLine}\n`);
    const lost = new HoldLoss();
    const stopRenewing = keepRenewing(holder, request.leaseMs, lost, warnings);

    const release = async (): Promise<Partial<Observation>> => {
      stopRenewing();
      const outcome = await holder
        .call('release', [], { timeoutMs })
        .catch((error: Error) => lost.note(error.message));
      if (outcome?.expired) lost.note(LEASE_RAN_OUT);
      return {
        units: outcome?.units ?? units,
        keepsOutKernelsWithoutShared: keepsOutAll,
        ...lost.since(start),
        ...(outcome?.expired && { heldMs: outcome.heldMs }),
        bytesPerSecond: outcome?.bytesPerSecond,
        moved: outcome?.moved,
      };
    };
    return { readyLine, lost: lost.signal, expectedUnits: units, release };
  }
}
