import { invalid, requireObject } from '@gpu/core';
import { GpuError, warn, type Device, type Stream } from '@gpu/hip-native';
import { holdRequest, requireRoom } from '../hold/request.js';
import { visitUnits } from '../hold/visit.js';
import { roundingWarning } from '../hold/warnings.js';

/** What {@link partition} takes. */
export interface PartitionOptions {
  /** How many units to take away, from 1 to one below the device's. NVIDIA's driver may take a few more. */
  readonly units: number;
  readonly signal?: AbortSignal;
  /** Is told of such rounding. The default emits a `GpuWarning` on the process. */
  readonly onWarning?: (message: string) => void;
}

/** A part of a device. Disposing of it disposes of its stream. */
export interface Partition extends Disposable {
  /** Only the kernels that are launched on this stream are confined. */
  readonly stream: Stream;
  /** The ids of the units that a test kernel on that stream ran on, and of the device's others. */
  readonly units: readonly number[];
  readonly lost: readonly number[];
}

/** The units of `all` that a kernel in a partition did not visit. It throws unless they are as many as planned. */
export function provenLoss(all: readonly number[], visited: readonly number[], planned: number): number[] {
  const lost = all.filter((unit) => !visited.includes(unit));
  if (lost.length === planned) return lost;
  throw new GpuError(
    'unsupported',
    `The partition was to lack ${planned} of ${all.length} units, but a kernel in it ran on ${visited.length}.`,
    {
      remedy:
        'Other work may be on the GPU, or another mask or MPS may limit it. A hold does not rest on those.',
    },
  );
}

/** Takes units away from one stream by the vendor's own means: a green context on NVIDIA, and a CU mask on AMD. */
export async function partition(device: Device, options: PartitionOptions): Promise<Partition> {
  if (typeof device?.createStream !== 'function') throw invalid('device', 'an open device', device);
  const { units: requested, signal, onWarning = warn } = requireObject('options', options);
  requireRoom(holdRequest({ units: requested, onWarning }), device.info);
  const stream = device.createStream({ withoutUnits: requested });
  try {
    const all = await visitUnits(device, { sharedBytes: 0 }, { signal });
    const units = await visitUnits(device, { sharedBytes: 0, stream }, { signal });
    const lost = provenLoss(all, units, stream.withoutUnits);
    if (lost.length !== requested) onWarning(roundingWarning(requested, lost.length));
    return { stream, units, lost, [Symbol.dispose]: () => stream.dispose() };
  } catch (error) {
    stream.dispose();
    throw error;
  }
}
