import { sumOf } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { prepareInjection, type InjectedHold, type RunState } from '@gpu/inject';
import type { HoldPlan } from '../hold/plan.js';
import type { HoldRequest } from '../hold/request.js';
import { LaunchCollector } from '../kernels/record.js';
import type { LaunchContext } from './context.js';
import type { HoldMethod, RecordRequest, RunHold } from './method.js';
import type { Observation } from './contention.js';

/** What the launcher learnt by taking a hold itself, before the program started. */
export interface TestedPlan {
  readonly plan: HoldPlan;
  /** The ids of the units that it took. */
  readonly units: readonly number[];
  readonly keepsOutAll?: boolean;
}

/** What the library is given, beside its plans. */
export interface Payload {
  readonly cupti: readonly string[];
  readonly ptx: Uint8Array;
}

function whyEndedEarly({ heldBack }: RunState): string {
  if (!heldBack) {
    return (
      "The program's work stood still for the whole lease, or one of its calls waited for the hold. " +
      'Raise --lease if the work is only long. A cluster that no group has room for waits like that too.'
    );
  }
  return (
    `For the whole lease, ${heldBack} was held back until the program's work on this GPU would end. If that work was ` +
    'waiting for it, as a kernel may for its peer, no lease is long enough, and --method partition holds nothing back.'
  );
}

export function observe(state: RunState, { plan, keepsOutAll }: TestedPlan, graceMs: number): Observation {
  const { held, otherDevice, tooLarge, besideCapture, blocked, cutShort, outsidePartition } = state;
  const unheld = {
    otherDevice,
    tooLarge,
    besideCapture,
    blocked,
    cutShort,
    ...(outsidePartition > 0 && { outsidePartition }),
  };
  const upMs = state.heldNs / 1e6;
  return {
    method: 'injected',
    units: state.units,
    sharedBytes: plan.sharedBytes,
    keepsOutKernelsWithoutShared: state.units.length > 0 ? keepsOutAll : undefined,
    heldMs: plan.units > 0 ? upMs : 0,
    gpuMs: upMs,
    launches: { total: held + sumOf(Object.values(unheld), Number), held, ...unheld },
    // The blocks also copy during the pause, which the counted time leaves out.
    bytesPerSecond: state.bytesMoved > 0 ? (1000 * state.bytesMoved) / (upMs + graceMs) : undefined,
    moved: state.moves > 0,
    overlapped: state.overlaps > 0,
    endedEarly: cutShort > 0 ? whyEndedEarly(state) : undefined,
    warnings: plan.warnings,
    failure: state.failed > 0 ? state.failure : undefined,
  };
}

/**
 * Takes units from inside the program and its children. On NVIDIA, processes take turns on the whole GPU, and on the
 * emulator each has its own.
 */
export class InjectedMethod implements HoldMethod {
  constructor(
    private readonly context: LaunchContext,
    private readonly device: DeviceInfo,
    private readonly allUnits: readonly number[],
    private readonly plans: ReadonlyMap<HoldRequest, TestedPlan>,
    private readonly payload: Payload,
  ) {}

  async begin(request: HoldRequest, record?: RecordRequest): Promise<RunHold> {
    const { supervisor, graceMs } = this.context;
    const tested = this.plans.get(request)!;
    const collector = record && new LaunchCollector(this.device, record.onLaunch);
    const holds = [request, ...(record?.others ?? [])].map((one) => this.#holdFor(one));
    const injection = await prepareInjection(supervisor, {
      cupti: this.payload.cupti,
      hold: holds[0],
      otherHolds: holds.slice(1),
      record: collector?.sink,
    });
    const start = performance.now();
    let state: RunState;
    const finish = async (): Promise<Observation> => {
      const runMs = performance.now() - start;
      state = await injection.finish();
      if (this.device.privateToProcess) state = emulatedState(state, holds, collector!, runMs);
      if (request.method === 'partition') state = this.#withLostUnits(state, runMs);
      return {
        ...observe(state, tested, graceMs),
        ...(request.method === 'partition' && { method: 'partition', sharedBytes: undefined }),
        ...(this.device.privateToProcess && request.units > 0 && { keepsOutKernelsWithoutShared: true }),
        heldKernelShare: collector?.heldShare,
      };
    };
    return {
      env: injection.env,
      expectedUnits: tested.units,
      injection,
      finish,
      recorded: collector && (() => collector.result(state)),
    };
  }

  #holdFor(request: HoldRequest): InjectedHold {
    const { device, payload, context } = this;
    const { plan, units } = this.plans.get(request)!;
    return {
      ...plan,
      // The emulator launches no blocks, so it needs the ids even where the dispatcher would choose.
      ...(device.privateToProcess && { chosen: units }),
      isPartition: plan.method === 'partition',
      ptx: payload.ptx,
      device,
      graceMs: context.graceMs,
      log: context.log.path,
    };
  }

  /** In a partition the library notes the units that the program has, and they stay so for the whole run. */
  #withLostUnits(state: RunState, runMs: number): RunState {
    if (state.units.length === 0) return state;
    const lost = this.allUnits.filter((unit) => !state.units.includes(unit));
    return { ...state, units: lost, unitsOfHolds: [{ ever: lost, last: lost }], heldNs: runMs * 1e6 };
  }
}

/** The emulator counts nothing, so its records stand in. */
function emulatedState(
  state: RunState,
  holds: readonly InjectedHold[],
  { launches, heldLaunches }: LaunchCollector,
  runMs: number,
): RunState {
  const unitsOfHolds = holds.map(({ chosen }) => ({ ever: [...chosen], last: [...chosen] }));
  const counts = { held: heldLaunches, blocked: launches - heldLaunches, heldNs: runMs * 1e6 };
  return { ...state, ...counts, units: unitsOfHolds[0]!.ever, unitsOfHolds };
}
