import { requireInteger, requireNumber, volume } from '@gpu/core';
import {
  safeKernelMs,
  ticksOf,
  type Device,
  type Kernel,
  type LaunchConfig,
  type WaitOptions,
} from '@gpu/hip-native';

/** How long a count waits. */
export interface CountOptions extends WaitOptions {
  /** The count ends when no block has arrived for this long. The default is 1. */
  readonly quietMs?: number;
  /** No block stays longer than this, on the device's clock. The default is 2000, or less under a watchdog. */
  readonly deadlineMs?: number;
}

/** The blocks that were on the device at one moment. A disturbance can make it too low, never too high. */
export interface Residency {
  blocks: number;
  /** Whether that is the whole grid. */
  complete: boolean;
  /** For each block of the grid, x varying fastest, the id of its unit; -1 if it was not resident. */
  unitOfBlock: number[];
  /** The deadline ended the count while blocks were still arriving. */
  timedOut: boolean;
  /** The count stood still for longer than `quietMs`, as when another process takes turns on the device. */
  interrupted: boolean;
}

export const COUNTING_FILE = new URL('../kernels/residency.hip', import.meta.url);
const SIGNATURE = ['ptr', 'u64', 'u64', 'u32'] as const;
export type CountingKernel = Kernel<typeof SIGNATURE>;

/** Words of `Residency` in kernels/residency.hip. */
const WORD = { timedOut: 64, interruptions: 65, passes: 96, blocks: 256 };
const MAX_BLOCKS = 2 ** 24;
const NAPS_PER_QUIET_TIME = 16;
const LONGEST_NAP_MS = 0.05;

/** `heavy` takes over 100 registers a thread, and at most 256 threads a block. */
export async function countingKernel(
  device: Device,
  weight: 'light' | 'heavy',
  options: WaitOptions,
): Promise<CountingKernel> {
  const kernels = await device.kernels(
    COUNTING_FILE,
    { count_light: SIGNATURE, count_heavy: SIGNATURE },
    options,
  );
  return kernels[`count_${weight}`];
}

/** @param passing - Units of AMD's shader engines from which blocks leave at once, and are not counted. */
export async function countBlocks(
  kernel: CountingKernel,
  launch: LaunchConfig,
  options: CountOptions,
  passing: readonly number[] = [],
): Promise<Residency> {
  const { device } = kernel;
  const quietMs = requireNumber('quietMs', options.quietMs ?? 1, 0.01, 60_000);
  const usualDeadlineMs = Math.min(2000, Math.max(quietMs, safeKernelMs(device.info)));
  const deadlineMs = requireNumber('deadlineMs', options.deadlineMs ?? usualDeadlineMs, quietMs, 600_000);
  const napNs = Math.round(Math.min(quietMs / NAPS_PER_QUIET_TIME, LONGEST_NAP_MS) * 1e6);
  const wait = { timeoutMs: options.timeoutMs, signal: options.signal, stream: launch.stream };

  const grid = requireInteger(
    "the grid's number of blocks",
    Array.isArray(launch.grid) ? volume(launch.grid) : launch.grid,
    1,
    MAX_BLOCKS,
  );
  const initial = new Uint32Array(WORD.blocks + grid);
  for (const bit of passing.map((unit) => unit >> 5)) initial[WORD.passes + (bit >> 5)]! |= 1 << (bit & 31);
  using state = await device.upload(initial, wait);
  kernel.launch(launch, state, ticksOf(device, quietMs), ticksOf(device, deadlineMs), napNs);
  const words = await state.read(wait);
  const unitOfBlock = Array.from(words.subarray(WORD.blocks), (word) => word - 1);
  const blocks = unitOfBlock.filter((unit) => unit >= 0).length;
  return {
    blocks,
    complete: blocks === grid,
    unitOfBlock,
    timedOut: words[WORD.timedOut] !== 0,
    interrupted: words[WORD.interruptions] !== 0,
  };
}

/**
 * Launches a small kernel in the given shape, and counts how many of its blocks are resident at once. It has a
 * deadline and no grid barrier, so it is safe with any grid, cooperative and clustered ones too. A kernel with
 * more registers than this one's may fit fewer: see `kernelOccupancy`. On AMD a grid can be incomplete while some
 * units have room: see `residentGrid`.
 */
export async function countResident(
  device: Device,
  launch: LaunchConfig,
  options: CountOptions = {},
): Promise<Residency> {
  const kernel = await countingKernel(device, 'light', options);
  return countBlocks(kernel.configure({ nonPortableClusters: true }), launch, options);
}
