import { GpuError, type BackendOptions, type DeviceInfo } from '@gpu/hip-native';
import { requireRoom, type HoldRequest } from '../hold/request.js';
import { HolderClient } from '../holder/client.js';
import { findCupti } from '../injection/cupti.js';
import { InjectedContender, type Survey } from '../injection/injected.js';
import { holdPtx } from '../injection/payload.js';
import { refuseProfilers } from '../injection/profilers.js';
import { holdingMs, startUpMs, type Contender, type Stage } from './contender.js';
import { ForeignContender } from './foreign.js';
import { SeparateContender } from './separate.js';

export interface Wish extends Pick<BackendOptions, 'backend' | 'fallback'> {
  /** Every hold that will be asked for. */
  readonly requests: readonly HoldRequest[];
  /** With none, the units are held for whatever else runs. */
  readonly program?: string;
  readonly binary?: string;
}

function refuseOnNvidia({ program, binary }: Wish): void {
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
  stage: Stage,
  wish: Wish,
  holder: HolderClient,
  device: DeviceInfo,
): Promise<Contender> {
  const { env, signal } = stage;
  const payload = { cupti: findCupti(wish.program!, env), ptx: await holdPtx(signal) };
  const surveys = new Map<HoldRequest, Survey>();
  for (const request of wish.requests) {
    const plan = await holder.ask('plan', request, { timeoutMs: startUpMs(request), signal });
    surveys.set(request, { plan });
    if (request.units === 0) continue;
    const wait = { timeoutMs: holdingMs(request), signal };
    const { keepsOutAll } = await holder.ask('hold', request, wait);
    await holder.ask('release', undefined, wait);
    surveys.set(request, { plan, keepsOutAll });
  }
  // Its context would take memory, and on a GPU in exclusive mode keep the program out.
  await holder.end();
  return new InjectedContender(stage, device, surveys, payload);
}

/** Opens the device in another process, and picks the way of holding that measures the right thing on it. */
export async function chooseContender(stage: Stage, wish: Wish): Promise<Contender> {
  const { backend, fallback, requests, program = '', binary } = wish;
  const refuseEarly = (): void => {
    refuseOnNvidia(wish);
    refuseProfilers(program, stage.env);
  };
  if ((backend ?? stage.env.GPU_SDK_BACKEND) === 'cuda') refuseEarly();

  const holder = await HolderClient.start(stage.supervisor, stage.env);
  const wait = { timeoutMs: startUpMs(requests[0]!), signal: stage.signal };
  const device = await holder.ask('open', { backend, fallback }, wait).catch((error: GpuError) => {
    // Someone else's holder may find a GPU where we find none.
    if (binary === undefined || error.code !== 'no-device') throw error;
  });
  if (device?.vendor === 'nvidia') refuseEarly();
  if (device) for (const request of requests) requireRoom(request, device, 0);

  if (!device || binary !== undefined) {
    await holder.end();
    return new ForeignContender(stage, binary!, device ?? undefined);
  }
  if (device.vendor === 'nvidia') return inject(stage, wish, holder, device);
  return new SeparateContender(stage, { backend, fallback }, holder, device);
}
