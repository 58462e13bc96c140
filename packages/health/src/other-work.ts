/** Signs that a GPU is not ours alone. A speed that was measured on such a GPU says nothing of its health. */
import { ON_AN_IDLE_GPU, type Verdict } from '@gpu/check';
import { formatCount, formatDuration, type Summary } from '@gpu/core';
import { msOf, ticksOf, type Device } from '@gpu/hip-native';
import { performanceOf, type Measurement } from '@gpu/report';
import { openSensors } from './driver/sensors.js';
import { unitKernels } from './kernels.js';
import type { Run } from './units/runner.js';

/** Several time slices. */
const WATCH_MS = 10;
/** Well over a kernel's own naps, and well under a time slice. */
const LONGEST_OWN_PAUSE_MS = 0.25;

/** Says so if a kernel is made to stand still in two watches in a row, as it is while another process takes turns. */
export async function timeSlicing(device: Device): Promise<string | undefined> {
  const { longest_pause } = await unitKernels(device);
  using longest = await device.alloc(8);
  let pauseMs = 0;
  for (let watch = 0; watch < 2; watch++) {
    longest_pause.launch({ grid: 1, block: 1 }, longest, ticksOf(device, WATCH_MS));
    pauseMs = msOf(device, (await longest.readAs(BigUint64Array))[0]!);
    if (pauseMs <= LONGEST_OWN_PAUSE_MS) return undefined;
  }
  return `another process is using the GPU: a kernel stood still for ${formatDuration(pauseMs)}`;
}

/** Any reason to think that a process other than this one can be using the GPU. */
export async function otherWork(device: Device): Promise<string | undefined> {
  if (device.info.modes?.mps) return "MPS runs other processes' kernels on the same units";
  const others = openSensors(device.info).otherProcesses();
  if (!others) return timeSlicing(device);
  return `${formatCount(others, 'other process has', 'other processes have')} the GPU open`;
}

/** Says so if a run missed some units, since its speed is then not the whole GPU's. */
export function unitsLeftOut({ info }: Device, runs: readonly Run[]): string | undefined {
  const reached = Math.min(...runs.map(({ samples }) => samples.length));
  return reached < info.units ? `only ${reached} of ${info.units} units took a block` : undefined;
}

/**
 * A speed as a measurement. A disturbed one is shown, but is not offered for comparison.
 *
 * @param tolerance - The share by which it differs among sound GPUs, if that is more than usual.
 */
export function speedOf(
  speed: Summary,
  unit: string,
  disturbance: string | undefined,
  tolerance?: number,
): Measurement {
  if (disturbance) return { value: speed.median, unit, kind: 'info' };
  return { ...performanceOf(speed, unit, 'higher'), ...(tolerance && { tolerance }) };
}

/** The verdict on speeds that were measured beside other work. */
export function disturbed(reason: string): Verdict {
  return {
    status: 'inconclusive',
    summary: `no wrong bits, but speeds cannot be judged, since ${reason}`,
    expected: 'a GPU that does no other work',
    seen: reason,
    advice: ON_AN_IDLE_GPU,
  };
}
