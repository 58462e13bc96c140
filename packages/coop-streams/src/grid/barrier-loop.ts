import {
  msOf,
  safeKernelMs,
  ticksOf,
  type Device,
  type LaunchConfig,
  type Memory,
  type OnStream,
  type WaitOptions,
} from '@gpu/hip-native';
import type { GridKernels } from '../kernels.js';

/** How long a grid waits for its last block before it gives up, and stays away from the barrier. */
const ARRIVAL_MS = 1000;

/** A kernel may wait twice for this long, for its last block and for a straggler, and no watchdog may end it. */
export function arrivalDeadline(device: Device, ms = ARRIVAL_MS): bigint {
  return ticksOf(device, Math.min(ms, safeKernelMs(device.info) / 2));
}

/** `BarrierLoop` in kernels/grid.hip. */
export const BARRIER_LOOP_BYTES = 16;

type Shape = Pick<LaunchConfig, 'grid' | 'block' | 'dynamicShared' | 'stream'>;

/** Queues a cooperative grid that counts itself and, if it is all there, meets the barrier `rounds` times. */
export function launchBarrierLoop(
  { barrier_loop: kernel }: GridKernels,
  state: Memory<'device'>,
  shape: Shape,
  rounds: number,
  arrivalMs?: number,
): void {
  state.fill(0, { stream: shape.stream });
  kernel.launch({ ...shape, cooperative: true }, state, arrivalDeadline(kernel.device, arrivalMs), rounds);
}

/** Why a grid that counted itself stayed away from its barrier. */
export function notResident(resident: number, blocks: number): string {
  return `only ${resident} of ${blocks} blocks were resident at once`;
}

export async function readBarrierLoop(
  state: Memory<'device'>,
  wait: WaitOptions & OnStream,
): Promise<{ resident: number; ms: number }> {
  const [, resident, low, high] = await state.readAs(Uint32Array, wait);
  return { resident: resident!, ms: msOf(state.device, high! * 2 ** 32 + low!) };
}
