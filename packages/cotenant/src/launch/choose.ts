import { GpuError, portablePtx, type DeviceInfo } from '@gpu/hip-native';
import { findCupti, refuseProfilers } from '@gpu/inject';
import { kernelFile } from '../hold/kernels.js';
import type { HoldPlan } from '../hold/plan.js';
import { mostDealtSafely } from '../hold/pools.js';
import { requireRoom, type HoldRequest } from '../hold/request.js';
import { roundingWarning, stallWarning } from '../hold/warnings.js';
import { BinaryMethod } from './binary.js';
import type { LaunchContext } from './context.js';
import { holdingMs, startUpMs, type HolderProcess } from './holder-process.js';
import { InjectedMethod, type Payload, type TestedPlan } from './injected.js';
import { MaskMethod } from './mask.js';
import type { ChosenMethod, HoldMethod } from './method.js';
import { SeparateProcessMethod } from './separate.js';
import { usableUnits } from './usable-units.js';

/** What a method of holding will be asked to do. */
export interface MethodNeeds {
  readonly requests: readonly HoldRequest[];
  /** With none, the units are held for whatever else runs. */
  readonly program?: string;
  readonly binary?: string;
  /** The kernels are to be recorded: in each run, or in one run that visits all the holds. */
  readonly record?: 'each-run' | 'one-run';
}

/** Refuses a hold in a process apart from the program's. With no device, the GPU is an NVIDIA one that did not open. */
function refuseSeparateHold({ program, binary }: MethodNeeds, device?: DeviceInfo): void {
  const onNvidia = !device || device.vendor === 'nvidia';
  const injected = onNvidia && program !== undefined && binary === undefined;
  if (injected || !(onNvidia || device.singleProcess)) return;
  const withOurs = program === undefined ? 'A hold with no command' : 'A hold from a separate process';
  const what = binary === undefined ? withOurs : 'A holder given by --binary';
  const why = device?.singleProcess
    ? 'in exclusive-process mode: the holder and the program cannot both open the GPU'
    : device?.modes?.mps
      ? "under MPS: it may give each process other units, so a separate holder's need not be the program's"
      : 'on NVIDIA: processes take turns on the whole GPU there, so a hold from a separate process slows a ' +
        'program alike whatever the count';
  throw new GpuError('unsupported', `${what} is refused ${why}.`, {
    remedy: onNvidia
      ? 'Give the command after --, with no --binary, and the hold is injected into it.'
      : 'Put the GPU in its default compute mode, or call occupy in the program itself.',
  });
}

/** Refuses a recording that could not be trusted on this device. */
function refuseRecording({ record, requests }: MethodNeeds, device: DeviceInfo): void {
  if (record === 'one-run' && device.vendor !== 'nvidia' && !device.privateToProcess) {
    throw new GpuError(
      'unsupported',
      'A sweep in one run is refused on AMD. The hold is in another process there, and rocprofv3 gives the launches ' +
        'only when the program ends, on a clock that has not been shown to agree with that of the hold.',
      { remedy: 'Use --by-kernel, which runs the program once for each point.' },
    );
  }
  const needsBlocks = requests.some(({ load, maxOccupancy }) => load !== 'idle' || maxOccupancy > 1);
  if (record && device.privateToProcess && needsBlocks) {
    throw new GpuError(
      'unsupported',
      'When kernels are recorded, the emulator takes away whole idle units only.',
      { remedy: 'Leave out --load and --max-occupancy.' },
    );
  }
}

/** What the injected library needs on NVIDIA. The emulator does its part by itself. */
async function payloadFor(
  { env, signal }: LaunchContext,
  program: string,
  device: DeviceInfo,
): Promise<Payload> {
  if (device.vendor !== 'nvidia') return { cupti: [], ptx: new Uint8Array() };
  const cupti = findCupti(program, env);
  if (cupti.length === 0) {
    throw new GpuError('not-found', 'CUPTI was not found, and on NVIDIA units can be held only through it.', {
      remedy:
        "Install the CUDA toolkit or NVIDIA's CUPTI wheel, which PyTorch brings, " +
        'or set GPU_SDK_CUPTI_LIBRARY to libcupti.so.12 or .13.',
    });
  }
  return { cupti, ptx: await portablePtx(kernelFile, { signal }) };
}

/** Tests a hold in the holder's process, since the program's own must not be disturbed by that. */
async function tryOut(holder: HolderProcess, plan: HoldPlan, signal?: AbortSignal): Promise<TestedPlan> {
  if (plan.units === 0) return { plan, units: [] };
  const wait = { timeoutMs: holdingMs(plan), signal };
  if (plan.method === 'partition') {
    const units = await holder.call('partition', [plan.units], wait);
    return { plan: { ...plan, units: units.length }, units };
  }
  const held = await holder.call('hold', [plan], wait);
  await holder.call('release', [], wait);
  return { plan, ...held };
}

/** Someone else's holder leaves the placement to the dispatcher, so it fills a pool sooner than ours. */
function binaryWarnings({ pools, mayStall, warnings, ...request }: HoldPlan): readonly string[] {
  const most = pools.length > 1 ? mostDealtSafely(pools) : Infinity;
  return !mayStall && request.units > most ? [stallWarning(request, pools), ...warnings] : warnings;
}

/**
 * Opens the device in another process, and picks the method of holding that measures the right thing on it. The
 * warnings of all the requests are given here, before any program runs.
 */
export async function chooseMethod(context: LaunchContext, needs: MethodNeeds): Promise<ChosenMethod> {
  const { requests, program = '', binary } = needs;
  const { backendChoice, env, signal, warnings } = context;
  const nvidiaNamed = (backendChoice.backend ?? env.GPU_SDK_BACKEND) === 'cuda';
  if (nvidiaNamed) refuseProfilers('The hold', program, env);

  const holder = await context.startHolder();
  const wait = { timeoutMs: startUpMs(requests[0]!), signal };
  const device = await holder.call('open', [backendChoice], wait).catch((error: GpuError) => {
    if (nvidiaNamed) refuseSeparateHold(needs);
    // Someone else's holder may find a GPU where we find none.
    if (binary === undefined || error.code !== 'no-device') throw error;
    return undefined;
  });
  if (device) {
    refuseSeparateHold(needs, device);
    if (device.vendor === 'nvidia') refuseProfilers('The hold', program, env);
    refuseRecording(needs, device);
    for (const request of requests) requireRoom(request, device, 0);
  }

  if (!device || binary !== undefined) {
    // It may also work where our kernel cannot be compiled, and then nothing is known of the device's pools.
    const plan = device && (await holder.call('plan', [requests[0]!], wait).catch(() => undefined));
    if (plan) binaryWarnings(plan).forEach(warnings.add);
    await context.endHolder();
    return new BinaryMethod(context, binary!, device);
  }
  const groups = await holder.call('groups', [], wait);
  // This throws for a cluster size that the device does not have, before any program runs.
  if (groups) usableUnits(device, groups, [], context.clusterSize);
  const plans = new Map<HoldRequest, HoldPlan>();
  for (const request of requests) plans.set(request, await holder.call('plan', [request], wait));
  for (const plan of plans.values()) plan.warnings.forEach(warnings.add);

  const masked = requests.filter(({ method }) => method === 'partition' && device.vendor !== 'nvidia');
  const masks = masked.length > 0 ? await MaskMethod.tested(context, device, holder, masked) : undefined;
  const orMasks = (method: HoldMethod): ChosenMethod => ({
    device,
    groups,
    begin: (request, record) => (masked.includes(request) ? masks! : method).begin(request, record),
  });
  // Each process has an emulated GPU of its own, so only a hold inside the program changes its kernels' times.
  if (device.vendor !== 'nvidia' && !(needs.record && device.privateToProcess))
    return orMasks(new SeparateProcessMethod(context, holder, device, plans));

  const payload = await payloadFor(context, program, device);
  const tested = new Map<HoldRequest, TestedPlan>();
  const rounded = new Map<HoldRequest, number>();
  for (const [request, plan] of plans) {
    if (masked.includes(request)) continue;
    const { plan: tried, ...seen } = await tryOut(holder, plan, signal);
    const rounding = tried.units === request.units ? [] : [roundingWarning(request.units, tried.units)];
    rounding.forEach(warnings.add);
    if (rounding.length > 0) rounded.set(request, tried.units);
    tested.set(request, { ...seen, plan: { ...tried, warnings: [...tried.warnings, ...rounding] } });
  }
  const allUnits = groups?.ids.flat() ?? (await holder.call('visit', [], wait));
  // Its context would take memory, and in exclusive-process mode keep the program out.
  await context.endHolder();
  return { ...orMasks(new InjectedMethod(context, device, allUnits, tested, payload)), rounded };
}
