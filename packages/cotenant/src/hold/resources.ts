import type { Device, Memory, Stream, WaitOptions } from '@gpu/hip-native';
import { Mailbox, MAILBOX_BYTES, RELAY_BYTES } from './mailbox.js';

/** What one hold runs on. Making these takes far longer than a hold, so each device keeps them for the next. */
export interface HoldResources {
  readonly stream: Stream;
  readonly mailbox: Mailbox;
  readonly relay: Memory<'device'>;
}

const spare = new WeakMap<Device, HoldResources[]>();

export async function takeResources(device: Device, options: WaitOptions): Promise<HoldResources> {
  const kept = spare.get(device)?.pop();
  if (kept) return kept;
  const stream = device.createStream({ dedicatedQueue: true });
  const mailbox = new Mailbox(await device.alloc(MAILBOX_BYTES, { ...options, kind: 'mapped' }));
  const relay = await device.upload(new Uint8Array(RELAY_BYTES), { ...options, stream });
  return { stream, mailbox, relay };
}

/** For a resources whose kernel has ended. */
export function returnResources(device: Device, resources: HoldResources): void {
  spare.set(device, [...(spare.get(device) ?? []), resources]);
}
