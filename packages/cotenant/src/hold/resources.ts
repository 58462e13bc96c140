import { getOrCreate } from '@gpu/core';
import type { Device, Memory, Stream, WaitOptions } from '@gpu/hip-native';
import { dealsInTurn } from '@gpu/occupancy/device';
import { Mailbox, MAILBOX_BYTES, COUNTERS_BYTES } from './mailbox.js';

/** What one hold runs on. Making these takes far longer than a hold, so each device keeps them for the next. */
export interface HoldResources {
  readonly stream: Stream;
  readonly mailbox: Mailbox;
  readonly counters: Memory<'device'>;
}

/** AMD's runtime makes a queue for each direction at its first copy of over 16 KiB. */
const QUEUE_MAKING_COPY_BYTES = 32 * 1024;

const spare = new WeakMap<Device, HoldResources[]>();

export async function takeResources(device: Device, options: WaitOptions): Promise<HoldResources> {
  const kept = spare.get(device)?.pop();
  if (kept) return kept;
  const stream = device.createStream({ dedicatedQueue: true });
  const mailbox = new Mailbox(await device.alloc(MAILBOX_BYTES, { ...options, kind: 'mapped' }));
  // A new queue may move a hold's blocks, so the queues for copies are made before there are any.
  const makesQueues = dealsInTurn(device.info);
  const zeros = new Uint8Array(makesQueues ? QUEUE_MAKING_COPY_BYTES : COUNTERS_BYTES);
  const counters = await device.upload(zeros, { ...options, stream });
  if (makesQueues) await counters.read({ ...options, stream });
  return { stream, mailbox, counters };
}

/** Keeps resources whose kernel has ended. */
export function returnResources(device: Device, resources: HoldResources): void {
  getOrCreate(spare, device, () => []).push(resources);
}
