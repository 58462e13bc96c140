import { requireInteger, requireList, volume } from '@gpu/core';
import type { Device, Kernel, Memory, WaitOptions } from '@gpu/hip-native';
import { pooledTopology } from '@gpu/occupancy/device';
import { gridKernels } from '../kernels.js';
import { requireCooperativeLaunch, residentBlocks } from './capacity.js';
import type { TrialOutcome, GridFailure, ShapeOutcome } from './outcome.js';
import { gettersBytes, tryGetters } from './getters.js';
import { DEFAULT_SHAPES, requireTriple, type Extent, type GridShape } from './shapes.js';
import { ticketsBytes, tryTickets } from './tickets.js';

/** What {@link gridConformance} tries. `timeoutMs` bounds each wait for the device. */
export interface ConformanceOptions extends WaitOptions {
  /** The default has sixteen, of one to three dimensions, odd ones and full ones too. */
  readonly shapes?: readonly GridShape[];
  /** A launch of each shape is made for each of these numbers of barriers. The default is 2, 4, 8 and 16. */
  readonly rounds?: readonly number[];
}

/** The outcome of {@link gridConformance}. */
export interface Conformance {
  /** Nothing was wrong or disturbed, and at least one shape ran. */
  passed: boolean;
  failures: GridFailure[];
  getters: ShapeOutcome[];
  sync: ShapeOutcome[];
  /** Getters that the vendor's header lacks. */
  missingGetters: string[];
}

const DEFAULT_ROUNDS = [2, 4, 8, 16];
const MAX_ROUNDS = 1024;

function roundsOf({ rounds = DEFAULT_ROUNDS }: ConformanceOptions): number[] {
  return requireList('rounds', rounds).map((count, at) =>
    requireInteger(`rounds[${at}]`, count, 1, MAX_ROUNDS),
  );
}

/** Each shape in full, and left out already if it does not fit. */
function fit(
  kernel: Kernel,
  { shapes = DEFAULT_SHAPES }: ConformanceOptions,
): (Extent & Partial<TrialOutcome>)[] {
  requireCooperativeLaunch(kernel.device);
  const { maxBlockSize } = kernel.attributes();
  return requireList('shapes', shapes).map((shape, at) => {
    const block = requireTriple(`shapes[${at}].block`, shape?.block);
    const blockSize = volume(block);
    const capacity = blockSize > maxBlockSize ? 0 : residentBlocks(kernel, { blockSize });
    const grid = requireTriple(`shapes[${at}].grid`, shape.grid === 'capacity' ? capacity || 1 : shape.grid);
    if (volume(grid) <= capacity) return { grid, block };
    return { grid, block, status: 'left-out', reason: `${capacity} such blocks fit` };
  });
}

async function overShapes(
  kernel: Kernel,
  options: ConformanceOptions,
  bytesFor: (shape: Extent) => number,
  tryShape: (shape: Extent, scratch: Memory<'device'>) => Promise<TrialOutcome>,
): Promise<ShapeOutcome[]> {
  await pooledTopology(kernel.device, options);
  const shapes = fit(kernel, options);
  const bytes = shapes.reduce((most, shape) => Math.max(most, shape.status ? 0 : bytesFor(shape)), 0);
  using scratch = await kernel.device.alloc(bytes, options);
  const outcomes: ShapeOutcome[] = [];
  for (const shape of shapes) {
    outcomes.push({
      ...shape,
      ...(shape.status ? { status: shape.status } : await tryShape(shape, scratch)),
    });
  }
  return outcomes;
}

export async function runGetters(
  device: Device,
  options: ConformanceOptions,
): Promise<Pick<Conformance, 'getters' | 'missingGetters'>> {
  const kernels = await gridKernels(device, options);
  let missingGetters: string[] = [];
  const getters = await overShapes(kernels.getters, options, gettersBytes, async (shape, scratch) => {
    const { outcome, hasBlockRank } = await tryGetters(kernels, shape, scratch, options);
    if (!hasBlockRank) missingGetters = ['block_rank()'];
    return outcome;
  });
  return { getters, missingGetters };
}

export async function runSync(device: Device, options: ConformanceOptions): Promise<ShapeOutcome[]> {
  const rounds = roundsOf(options);
  const kernels = await gridKernels(device, options);
  const bytesFor = (shape: Extent): number => ticketsBytes(shape, Math.max(...rounds));
  return overShapes(kernels.ticket_rounds, options, bytesFor, async (shape, scratch) => {
    for (const count of rounds) {
      const outcome = await tryTickets(kernels, shape, count, scratch, options);
      if (outcome.status !== 'pass') return outcome;
    }
    return { status: 'pass' };
  });
}

/**
 * Tests the vendor's grid group in each shape: every thread's getters, that the barrier lets no block through
 * early, and that plain writes made before it are visible after it. A grid that is not all resident gives up
 * before the barrier, so it cannot hang there.
 */
export async function gridConformance(
  device: Device,
  options: ConformanceOptions = {},
): Promise<Conformance> {
  const sync = await runSync(device, options);
  const { getters, missingGetters } = await runGetters(device, options);
  const outcomes = [...getters, ...sync];
  const ran = outcomes.filter(({ status }) => status !== 'left-out');
  return {
    passed: ran.length > 0 && ran.every(({ status }) => status === 'pass'),
    failures: outcomes.flatMap(({ failure }) => failure ?? []),
    getters,
    sync,
    missingGetters,
  };
}
