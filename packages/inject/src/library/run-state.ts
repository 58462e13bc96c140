/** A hold that the library keeps up beside each of the program's launches. `@gpu/cotenant` plans it. */
export interface InjectedHold {
  /** The hold kernel. */
  readonly ptx: Uint8Array;
  readonly device: { readonly units: number; readonly uuid: string };
  /** The units to hold, the blocks that stay on them, and the blocks to launch. */
  readonly units: number;
  readonly blocks: number;
  readonly grid: number;
  /** The ids of the units, unless any will do. */
  readonly chosen: readonly number[];
  readonly sharedBytes: number;
  readonly loadBytes: number;
  readonly leaseMs: number;
  readonly readyTimeoutMs: number;
  /** A pause once the blocks are first resident. */
  readonly graceMs: number;
  /** A file that then gets a line with `READY`. */
  readonly log?: string;
  /** In place of a hold, the program gets a green context that lacks `units`. The driver must offer that size. */
  readonly isPartition?: boolean;
}

/** The counters of `RunState` in native/run-state.h, in order. */
// prettier-ignore
const COUNTERS = [
  'visit', 'processes', 'held', 'otherDevice', 'tooLarge', 'besideCapture', 'blocked', 'cutShort', 'outsidePartition',
  'holds', 'heldNs', 'bytesMoved', 'moves', 'overlaps', 'holder',
  'launchCalls', 'callsAnswered', 'dropped', 'recorders', 'recordersClosed', 'displaced', 'failed',
] as const;

const RECORDING_AT = 8;
/** The first counter, which the launcher writes. */
export const VISIT_AT = 16;
const FAILURE_AT = VISIT_AT + 8 * COUNTERS.length;
const HELD_BACK_AT = FAILURE_AT + 4096;
const PLANS_AT = HELD_BACK_AT + 128;

// Within a plan.
const UNIT_SET_BYTES = 1024;
const UUID_AT = 80;
const CHOSEN_AT = UUID_AT + 16;
const EVER_AT = CHOSEN_AT + UNIT_SET_BYTES;
const LAST_AT = EVER_AT + UNIT_SET_BYTES;
const PLAN_BYTES = LAST_AT + UNIT_SET_BYTES;

/** A hold's lease is the seventh field of its plan. */
export const leaseAt = (hold: number): number => PLANS_AT + hold * PLAN_BYTES + 48;

/** What the injected library counted, over all the program's processes. native/run-state.h explains each counter. */
export type RunState = Record<(typeof COUNTERS)[number], number> & {
  /** The units that the first hold ever had, or that the program had in a partition. */
  units: number[];
  /** The same for each hold, and the units that it had the last time. */
  unitsOfHolds: { ever: number[]; last: number[] }[];
  failure: string;
  /** What the library was holding back when a lease ran out. */
  heldBack: string;
};

/**
 * The launches of an ended run that have no record. CUPTI does not know what a crash or another profiler took. The count
 * of calls shows it, except for graphs.
 */
export function lostLaunches({ dropped, launchCalls, callsAnswered }: RunState): number {
  return dropped + Math.max(0, launchCalls - callsAnswered);
}

/** A device's 16 bytes in hexadecimal, as a launch's record has them. */
export const uuidDigits = (uuid: string): string => uuid.replace(/^(GPU|MIG)|-/g, '');

function newPlan(hold: InjectedHold): Buffer {
  const bytes = Buffer.alloc(PLAN_BYTES);
  const { device, units, blocks, grid, sharedBytes, loadBytes, leaseMs, readyTimeoutMs, graceMs } = hold;
  // prettier-ignore
  const fields = [
    device.units, units, blocks, grid, sharedBytes, loadBytes, leaseMs, readyTimeoutMs, graceMs,
    hold.isPartition ? 1 : 0,
  ];
  for (const [index, value] of fields.entries()) bytes.writeBigUInt64LE(BigInt(Math.ceil(value)), 8 * index);
  bytes.write(uuidDigits(device.uuid), UUID_AT, 16, 'hex');
  for (const unit of hold.chosen) bytes[CHOSEN_AT + (unit >> 3)]! |= 1 << (unit % 8);
  return bytes;
}

/** The state before a run: the plans, and no counts. */
export function newRunState(holds: readonly InjectedHold[], recording: boolean): Buffer {
  const bytes = Buffer.alloc(PLANS_AT);
  bytes.writeUInt32LE(holds.length);
  bytes[RECORDING_AT] = Number(recording);
  return Buffer.concat([bytes, ...holds.map(newPlan)]);
}

export function readRunState(bytes: Buffer): RunState {
  const counters = COUNTERS.map((name, index) => [name, Number(bytes.readBigUInt64LE(VISIT_AT + 8 * index))]);
  const textAt = (at: number): string => bytes.toString('utf8', at, bytes.indexOf(0, at));
  const unitsAt = (at: number): number[] => {
    const units: number[] = [];
    for (let unit = 0; unit < 8 * UNIT_SET_BYTES; unit++)
      if ((bytes[at + (unit >> 3)]! >> (unit % 8)) & 1) units.push(unit);
    return units;
  };
  const unitsOfHolds = Array.from({ length: bytes.readUInt32LE() }, (_, hold) => {
    const at = PLANS_AT + hold * PLAN_BYTES;
    return { ever: unitsAt(at + EVER_AT), last: unitsAt(at + LAST_AT) };
  });
  return {
    ...(Object.fromEntries(counters) as RunState),
    units: unitsOfHolds[0]?.ever ?? [],
    unitsOfHolds,
    failure: textAt(FAILURE_AT),
    heldBack: textAt(HELD_BACK_AT),
  };
}
