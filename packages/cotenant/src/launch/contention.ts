import { formatCount, formatPercent } from '@gpu/core';
import type { DeviceModes } from '@gpu/hip-native';
import type { DeviceRecord, Provenance } from '@gpu/report';
import type { Placement } from '../hold/placement.js';
import type { HoldOptions, HoldRequest } from '../hold/request.js';
import { lostPlacementWarning } from '../hold/warnings.js';

/** The program's kernel and graph launches: those that ran beside the hold, and why the others did not. */
export interface Launches {
  readonly total: number;
  readonly held: number;
  readonly otherDevice: number;
  /** Cooperative grids that do not fit on the free units. */
  readonly tooLarge: number;
  /** Made while a stream was being captured. */
  readonly besideCapture: number;
  /** The launch, or another thread's call, had to wait for an idle device. */
  readonly blocked: number;
  /** They may still have been running when the hold ended early. */
  readonly cutShort: number;
  /** Made in a context of the program's own, which a partition does not cover. */
  readonly outsidePartition?: number;
}

/** What a hold did during one run. */
export interface Observation {
  /** `binary` is someone else's holder, and `none` a command that ran alone. */
  readonly method: 'injected' | 'separate-process' | 'partition' | 'binary' | 'none';
  /** The ids of the units held, or left out of a partition. Someone else's holder does not tell them. */
  readonly units: readonly number[];
  readonly heldMs: number;
  /** The most that the GPU work took: from launches to idleness on NVIDIA, and from opening the GPU on AMD. */
  readonly gpuMs: number;
  readonly sharedBytes?: number;
  /** Tested with such a kernel just before the run. */
  readonly keepsOutKernelsWithoutShared?: boolean;
  /** Only the injected library sees them. */
  readonly launches?: Launches;
  /** Where it also recorded them: the share of their kernels' time that had the units taken away, from 0 to 1. */
  readonly heldKernelShare?: number;
  /** What the `memory` load read and wrote. */
  readonly bytesPerSecond?: number;
  /** The driver moved the blocks to other units. */
  readonly moved?: boolean;
  /** Several of the program's processes used the GPU at once. */
  readonly overlapped?: boolean;
  /** Why the hold ended before the program did. */
  readonly endedEarly?: string;
  /** Why the units could not be held. */
  readonly failure?: string;
  /** What was said before or during the run, such as that the program may stall. */
  readonly warnings?: readonly string[];
}

/** The evidence that a run was contended, or the reason that it was not. */
export interface Contention extends Observation, Pick<HoldOptions, 'placement' | 'load' | 'maxOccupancy'> {
  /** The count that was asked for. */
  readonly requested: number;
  /** The placement that was asked for, if the driver then moved the hold. `placement` is then `hardware`. */
  readonly lostPlacement?: Placement;
  /** Only `contended` and `baseline` are measurements to rely on. */
  readonly verdict:
    'contended' | 'baseline' | 'partial' | 'overlapped' | 'gpu-unused' | 'ended-early' | 'failed';
  /** The share of the run's time for which the units were held, from 0 to 1. */
  readonly heldShare: number;
  /** The verdict in words, where it is not one to rely on. */
  readonly problem?: string;
}

/**
 * One run of a program, as `gpu cotenant --format json` stores it.
 *
 * @schema cotenant-run
 */
export interface ContendedRun extends Provenance {
  readonly schemaVersion: 1;
  /** Files from release 0.1.0 do not state it. */
  readonly kind?: 'cotenant-run';
  readonly command: readonly string[];
  /** The program's, as a shell gives it. */
  readonly status: number;
  readonly wallMs: number;
  readonly timedOut: boolean;
  readonly interrupted: boolean;
  readonly device: DeviceRecord | null;
  /** Whether the run is a measurement under contention. `contention` says why, or why not. */
  readonly contended: boolean;
  readonly contention: Contention;
}

/** A few first launches may have to run alone, and change no figure. */
const LEAST_HELD = 0.95;

function problemOf(
  seen: Observation,
  modes?: DeviceModes,
): Pick<Contention, 'verdict' | 'problem'> | undefined {
  const { method, launches, heldKernelShare, failure, endedEarly } = seen;
  if (failure !== undefined) return { verdict: 'failed', problem: failure };
  if (endedEarly !== undefined)
    return { verdict: 'ended-early', problem: `The hold ended early. ${endedEarly}` };
  const here = launches ? launches.total - launches.otherDevice : undefined;
  if (method !== 'none' && (here ?? seen.gpuMs) === 0) {
    const sign = launches ? 'it launched no kernel there' : 'none of its processes was seen to open it';
    return { verdict: 'gpu-unused', problem: `The program never touched the GPU: ${sign}.` };
  }
  if (seen.overlapped) {
    const effect = modes?.mps
      ? 'Under MPS their holds add up, so more units were lost than were asked for.'
      : 'They take turns on it, and each hold takes a turn too.';
    return { verdict: 'overlapped', problem: `Several processes used the GPU at once. ${effect}` };
  }
  if (heldKernelShare !== undefined) {
    const problem = `${formatPercent(1 - heldKernelShare)} of the kernel time had the whole GPU.`;
    return heldKernelShare < LEAST_HELD ? { verdict: 'partial', problem } : undefined;
  }
  if (!launches || (launches.tooLarge === 0 && launches.held >= LEAST_HELD * here!)) return undefined;
  const alone = formatCount(here! - launches.held, 'launch', 'launches');
  return { verdict: 'partial', problem: `${alone} of ${here} had the whole GPU.` };
}

export function judgeContention(
  request: HoldRequest,
  seen: Observation,
  wallMs: number,
  modes?: DeviceModes,
): Contention {
  const { units: requested, placement, load, maxOccupancy } = request;
  const lost = seen.moved && placement !== 'hardware';
  const warnings = new Set(seen.warnings);
  if (lost) warnings.add(lostPlacementWarning(placement));
  return {
    verdict: requested > 0 ? 'contended' : 'baseline',
    ...problemOf(seen, modes),
    requested,
    // Someone else's holder gets only the count, and so does a partition.
    ...(seen.method !== 'binary' && seen.method !== 'partition' && { placement, load, maxOccupancy }),
    ...(lost && { placement: 'hardware', lostPlacement: placement }),
    ...seen,
    warnings: warnings.size > 0 ? [...warnings] : undefined,
    heldShare: Math.min(1, seen.heldMs / wallMs),
  };
}
