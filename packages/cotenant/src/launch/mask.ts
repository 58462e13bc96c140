import { formatRanges } from '@gpu/core';
import { GpuError, type DeviceInfo } from '@gpu/hip-native';
import { deviceArchitecture } from '@gpu/occupancy/device';
import type { HoldRequest } from '../hold/request.js';
import { provenLoss } from '../partition/partition.js';
import type { LaunchContext } from './context.js';
import { GpuUseWatch } from './gpu-use.js';
import { HolderProcess, startUpMs } from './holder-process.js';
import type { HoldMethod, RunHold } from './method.js';

/**
 * The variable that keeps every queue of a process off some units. Its bits run over the dies and engines in turn, so
 * the first of them are balanced. It counts GPUs before HIP's own list does, and on RDNA it counts CUs, two to a unit.
 */
export function cuMask(info: DeviceInfo, lost: number, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const gpu = (env.HIP_VISIBLE_DEVICES ?? env.CUDA_VISIBLE_DEVICES ?? '0').split(',')[0]!.trim();
  if (env.HSA_CU_MASK || !/^\d+$/.test(gpu)) {
    const why = env.HSA_CU_MASK ? 'it is set already' : `it takes a GPU's number, and not ${gpu}`;
    throw new GpuError('unsupported', `A partition is made with HSA_CU_MASK here, but ${why}.`);
  }
  const bits = (info.units - lost) * (deviceArchitecture({ info }).rdna ? 2 : 1);
  return { HSA_CU_MASK: `${gpu}:0-${bits - 1}` };
}

/** Partitions an AMD GPU with a mask in the program's environment. */
export class MaskMethod implements HoldMethod {
  private constructor(
    private readonly context: LaunchContext,
    private readonly device: DeviceInfo,
    private readonly lost: ReadonlyMap<HoldRequest, readonly number[]>,
  ) {}

  /** The runtime ignores a mask that it does not understand, so each is first given to a process of ours. */
  static async tested(
    context: LaunchContext,
    device: DeviceInfo,
    holder: HolderProcess,
    requests: readonly HoldRequest[],
  ): Promise<MaskMethod> {
    const { env, backendChoice, signal } = context;
    const wait = { timeoutMs: startUpMs(requests[0]!), signal };
    const all = await holder.call('visit', [], wait);
    const lost = new Map<HoldRequest, number[]>();
    for (const request of requests) {
      await using masked = new HolderProcess({ ...env, ...cuMask(device, request.units, env) });
      await masked.call('open', [backendChoice], wait);
      lost.set(request, provenLoss(all, await masked.call('visit', [], wait), request.units));
    }
    return new MaskMethod(context, device, lost);
  }

  async begin(request: HoldRequest): Promise<RunHold> {
    const { context, device } = this;
    const units = this.lost.get(request)!;
    const readyLine = `READY: a CU mask leaves out units ${formatRanges(units)}`;
    context.log.add(`${readyLine}\n`);
    const use = new GpuUseWatch(context, device);
    return {
      env: { ...use.env, ...cuMask(device, request.units, context.env) },
      expectedUnits: units,
      readyLine,
      onStart: use.start,
      finish: async () => ({ method: 'partition', units, heldMs: 0, gpuMs: use.stop() }),
    };
  }
}
