/** Streams that are kept off some of a device's units, by each vendor's own means. */
import { GpuError } from '@gpu/core';
import type { Context } from '../context.js';
import { DEVICE_RESOURCE, FLAGS } from './constants.js';
import { createMaskedStream } from './hip-queue.js';

export interface StreamHandles {
  readonly stream: number;
  /** The green context that must outlive it. */
  readonly green?: number;
  readonly withoutUnits: number;
  /** Whether it also waits for the vendor's null stream. */
  readonly blocking: boolean;
}

const unitsOf = (resource: Buffer): number => resource.readUInt32LE(DEVICE_RESOURCE.units);

/** NVIDIA's driver splits off only some sizes, such as multiples of 8. The units left may be that part, or the rest. */
function resourceWithout(context: Context, least: number): { resource: Buffer; withoutUnits: number } {
  const [whole, part, rest] = [0, 1, 2].map(() => Buffer.alloc(DEVICE_RESOURCE.size)) as [
    Buffer,
    Buffer,
    Buffer,
  ];
  context.call('deviceResource', context.device, whole, context.constant(FLAGS.resourceOfUnits));
  const splitsOff = (units: number): boolean => {
    const parts = Buffer.from(Uint32Array.of(1).buffer);
    const status = context.status('resourceSplit', part, parts, whole, rest, 0, units);
    return status === 0 && parts.readUInt32LE() === 1 && unitsOf(part) === units;
  };
  for (let withoutUnits = least; withoutUnits < unitsOf(whole); withoutUnits++) {
    const left = unitsOf(whole) - withoutUnits;
    if (splitsOff(left)) return { resource: part, withoutUnits };
    if (splitsOff(withoutUnits) && unitsOf(rest) === left) return { resource: rest, withoutUnits };
  }
  throw new GpuError(
    'unsupported',
    `The driver offers no partition that lacks ${least} or more of ${unitsOf(whole)} units.`,
  );
}

function greenStream(context: Context, least: number, priority: number): StreamHandles {
  if (!context.library.has('greenStreamCreate')) {
    throw new GpuError(
      'unsupported',
      'This driver has no streams for green contexts, which a partition needs.',
      {
        remedy: 'It needs driver 555 or newer.',
      },
    );
  }
  const { resource, withoutUnits } = resourceWithout(context, least);
  const [description] = context.call('resourceDescribe', resource, 1);
  const flags = context.constant(FLAGS.greenDefaultStream);
  const [green] = context.callOwning('greenCreate', [description, context.device, flags], 'greenDestroy');
  try {
    const mode = context.constant(FLAGS.streamNonBlocking);
    const [stream] = context.callOwning('greenStreamCreate', [green, mode, priority], 'streamDestroy');
    return { stream, green, withoutUnits, blocking: false };
  } catch (error) {
    context.release('greenDestroy', green);
    throw error;
  }
}

export function createPartitionedStream(
  context: Context,
  withoutUnits: number,
  priority: number,
): StreamHandles {
  if (context.driver.api === 'cuda') return greenStream(context, withoutUnits, priority);
  return {
    stream: createMaskedStream(context, context.info.units - withoutUnits),
    withoutUnits,
    blocking: true,
  };
}
