import type { Device, Memory, Stream, WaitOptions } from '@gpu/hip-native';
import { Mailbox, MAILBOX_BYTES, RELAY_BYTES } from './mailbox.js';

/** What one hold runs on. Making these takes far longer than a hold, so each device keeps them for the next. */
export interface Berth {
  readonly stream: Stream;
  readonly mailbox: Mailbox;
  readonly relay: Memory<'device'>;
}

const spare = new WeakMap<Device, Berth[]>();

export async function takeBerth(device: Device, options: WaitOptions): Promise<Berth> {
  const kept = spare.get(device)?.pop();
  if (kept) return kept;
  const stream = device.createStream({ dedicatedQueue: true });
  const mailbox = new Mailbox(await device.alloc(MAILBOX_BYTES, { ...options, kind: 'mapped' }));
  const relay = await device.upload(new Uint8Array(RELAY_BYTES), { ...options, stream });
  return { stream, mailbox, relay };
}

/** For a berth whose kernel has ended. */
export function returnBerth(device: Device, berth: Berth): void {
  spare.set(device, [...(spare.get(device) ?? []), berth]);
}
