/** Whether the clocks of a device's dies agree. AMD does not say, and a trace compares times from all of them. */
import { formatDuration } from '@gpu/core';
import type { WaitOptions } from '@gpu/hip-native';
import type { Topology } from '@gpu/occupancy/device';
import type { TraceKernels } from '../kernels.js';
import { planScenario } from '../scenario/plan.js';
import type { Disturbance } from './disturbance.js';
import { Tracer } from './tracer.js';

/** Another process's turn between two launches would hide a small difference, so there are several. */
const LAUNCH_NAMES = ['1', '2', '3', '4'];

/**
 * Runs launches one after another, each with a block on every die. One that seems to start before the last has
 * ended shows that two clocks differ. A difference that stays hidden is less than the pause between launches.
 */
export async function clockDisagreement(
  kernels: TraceKernels,
  topology: Required<Topology> | undefined,
  wait: WaitOptions,
): Promise<Disturbance | undefined> {
  if (!topology || topology.dies.length === 1) return undefined;
  const blocks = topology.pools.length;
  const scenario = {
    launches: LAUNCH_NAMES.map((name) => ({ name, stream: 'one', blocks, durationMs: 0.01 })),
  };
  using tracer = await Tracer.create(kernels, planScenario(kernels.timed_blocks, topology, scenario), wait);
  const { launches } = (await tracer.run(LAUNCH_NAMES)).trace;
  const apartMs = Math.max(...launches.map(({ queuedMs }) => -queuedMs));
  if (apartMs <= 0) return undefined;
  return { cause: 'clocks', text: `the clocks of two dies differ by at least ${formatDuration(apartMs)}` };
}
