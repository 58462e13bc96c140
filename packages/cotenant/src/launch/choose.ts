import { GpuError, type BackendOptions, type DeviceInfo } from '@gpu/hip-native';
import { requireRoom, type HoldRequest } from '../hold/request.js';
import { HolderClient } from '../holder/client.js';
import { findCupti } from '../injection/cupti.js';
import { InjectedMethod, type TestedPlan } from '../injection/injected.js';
import { holdPtx } from '../injection/payload.js';
import { refuseProfilers } from '../injection/profilers.js';
import { holdingMs, startUpMs, type HoldMethod, type LaunchContext } from './method.js';
import { BinaryMethod } from './binary.js';
import { SeparateProcessMethod } from './separate.js';

export interface MethodNeeds extends Pick<BackendOptions, 'backend' | 'fallback'> {
  /** Every hold that will be asked for. */
  readonly requests: readonly HoldRequest[];
  /** With none, the units are held for whatever else runs. */
  readonly program?: string;
  readonly binary?: string;
}

function refuseOnNvidia({ program, binary }: MethodNeeds): void {
  if (program !== undefined && binary === undefined) return;
  const what = binary === undefined ? 'A hold with no command' : 'A holder given by --binary';
  throw new GpuError(
    'unsupported',
    `${what} is refused on NVIDIA: processes take turns on the whole GPU there, so a hold from a separate ` +
      'process slows a program alike whatever the count.',
    { remedy: 'Give the command after --, with no --binary, and the hold is injected into it.' },
  );
}

async function inject(
  context: LaunchContext,
  needs: MethodNeeds,
  holder: HolderClient,
  device: DeviceInfo,
): Promise<HoldMethod> {
  const { env, signal } = context;
  const payload = { cupti: findCupti(needs.program!, env), ptx: await holdPtx(signal) };
  const plans = new Map<HoldRequest, TestedPlan>();
  for (const request of needs.requests) {
    const plan = await holder.ask('plan', request, { timeoutMs: startUpMs(request), signal });
    plans.set(request, { plan });
    if (request.units === 0) continue;
    const wait = { timeoutMs: holdingMs(request), signal };
    const { keepsOutAll } = await holder.ask('hold', request, wait);
    await holder.ask('release', undefined, wait);
    plans.set(request, { plan, keepsOutAll });
  }
  // Its context would take memory, and on a GPU in exclusive mode keep the program out.
  await holder.end();
  return new InjectedMethod(context, device, plans, payload);
}

/** Opens the device in another process, and picks the way of holding that measures the right thing on it. */
export async function chooseMethod(context: LaunchContext, needs: MethodNeeds): Promise<HoldMethod> {
  const { backend, fallback, requests, program = '', binary } = needs;
  const refuseEarly = (): void => {
    refuseOnNvidia(needs);
    refuseProfilers(program, context.env);
  };
  if ((backend ?? context.env.GPU_SDK_BACKEND) === 'cuda') refuseEarly();

  const holder = await HolderClient.start(context.supervisor, context.env);
  const wait = { timeoutMs: startUpMs(requests[0]!), signal: context.signal };
  const device = await holder.ask('open', { backend, fallback }, wait).catch((error: GpuError) => {
    // Someone else's holder may find a GPU where we find none.
    if (binary === undefined || error.code !== 'no-device') throw error;
  });
  if (device?.vendor === 'nvidia') refuseEarly();
  if (device) for (const request of requests) requireRoom(request, device, 0);

  if (!device || binary !== undefined) {
    await holder.end();
    return new BinaryMethod(context, binary!, device ?? undefined);
  }
  if (device.vendor === 'nvidia') return inject(context, needs, holder, device);
  return new SeparateProcessMethod(context, { backend, fallback }, holder, device);
}
