import type { BackendOptions, DeviceInfo } from '@gpu/hip-native';
import { formatUnits } from '../hold/placement.js';
import type { HoldRequest } from '../hold/request.js';
import { HolderClient } from '../holder/client.js';
import { GpuUseWatch } from '../process/gpu-use.js';
import { holdingMs, startUpMs, type HoldMethod, type RunHold, type LaunchContext } from './method.js';
import type { Observation } from './contention.js';

const RENEWAL_MS = 100;
const LEASE_RAN_OUT = 'Its lease ran out.';

/** Renewals come from the launcher, so the units come back if either process is stuck. Gives a way to stop them. */
function keepRenewing(holder: HolderClient, leaseMs: number, lost: AbortController): () => void {
  let stopped = false;
  const renew = (): void => {
    if (stopped) return;
    holder.ask('renew', undefined, { timeoutMs: leaseMs }).then(
      (active) =>
        active ? setTimeout(renew, Math.min(RENEWAL_MS, leaseMs / 4)).unref() : lost.abort(LEASE_RAN_OUT),
      (error: Error) => lost.abort(error.message),
    );
  };
  renew();
  return () => (stopped = true);
}

/** Holds from a process of its own. On AMD, processes share a GPU's units. */
export class SeparateProcessMethod implements HoldMethod {
  constructor(
    private readonly context: LaunchContext,
    private readonly choice: Pick<BackendOptions, 'backend' | 'fallback'>,
    private holder: HolderClient,
    readonly device: DeviceInfo,
  ) {}

  async begin(request: HoldRequest): Promise<RunHold> {
    const { supervisor, env, signal } = this.context;
    const startUp = { timeoutMs: startUpMs(request), signal };
    if (!this.holder.alive) {
      this.holder = await HolderClient.start(supervisor, env);
      await this.holder.ask('open', this.choice, startUp);
    }
    const { sharedBytes } = await this.holder.ask('plan', request, startUp);
    const held = request.units > 0 ? await this.#hold(request) : undefined;
    let use: GpuUseWatch | undefined;
    return {
      ...held,
      onStart: (family) => (use = new GpuUseWatch(family, this.device.emulated)),
      finish: async () => {
        const gpuMs = use?.stop() ?? 0;
        return {
          method: 'separate-process',
          units: [],
          heldMs: 0,
          sharedBytes,
          gpuMs,
          ...(await held?.release()),
        };
      },
    };
  }

  async #hold(
    request: HoldRequest,
  ): Promise<Pick<RunHold, 'readyLine' | 'lost'> & { release(): Promise<Partial<Observation>> }> {
    const { holder } = this;
    const timeoutMs = holdingMs(request);
    const { units, keepsOutAll } = await holder.ask('hold', request, {
      timeoutMs,
      signal: this.context.signal,
    });
    const start = performance.now();
    const readyLine = `READY: process ${holder.pid} holds units ${formatUnits(units)}`;
    this.context.log.add(`${readyLine}\n`);
    const lost = new AbortController();
    let lostAt: number | undefined;
    lost.signal.addEventListener('abort', () => (lostAt = performance.now()));
    const stopRenewing = keepRenewing(holder, request.leaseMs, lost);

    const release = async (): Promise<Partial<Observation>> => {
      stopRenewing();
      const outcome = await holder
        .ask('release', undefined, { timeoutMs })
        .catch((error: Error) => lost.abort(error.message));
      if (outcome?.expired) lost.abort(LEASE_RAN_OUT);
      return {
        units: outcome?.units ?? units,
        keepsOutKernelsWithoutShared: keepsOutAll,
        heldMs: outcome?.expired ? outcome.heldMs : (lostAt ?? performance.now()) - start,
        bytesPerSecond: outcome?.bytesPerSecond,
        moved: outcome?.moved,
        endedEarly: lost.signal.reason as string | undefined,
      };
    };
    return { readyLine, lost: lost.signal, release };
  }
}
