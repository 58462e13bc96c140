/** Timed and verified copies between each ordered pair of GPUs, one pair at a time. It launches no kernel. */
import { randomFillSync } from 'node:crypto';
import type { CheckContext } from '@gpu/check';
import { GpuError, roundDown, summarize, type Summary } from '@gpu/core';
import type { Device, Memory, PeerLink } from '@gpu/hip-native';
import { openSensors } from '../driver/sensors.js';

/** Where a copy differs from what was sent. */
export interface Damage {
  readonly wrongWords: number;
  /** In bytes, from the start of the first copy that was wrong. */
  readonly offset: number;
  /** The bits that differ there. */
  readonly bits: number;
}

export interface Link extends PeerLink {
  readonly from: number;
  readonly to: number;
  readonly gbPerSecond: Summary;
  readonly damage?: Damage;
}

export interface LinkEnd {
  readonly index: number;
  /** The same for GPUs of one model and partition. */
  readonly model: string;
  readonly arch: string;
  /** The same for the partitions of one GPU. */
  readonly card: string;
  /** Another process is on it, or under MPS may be. */
  readonly busy: boolean;
  /** Why its links were not tried: it has no room, or it garbles data with no link involved. */
  readonly unusable?: 'no-room' | Damage;
}

export interface LinkData {
  readonly ends: readonly LinkEnd[];
  readonly links: readonly Link[];
  /** Some of the node's GPUs took no part, so a GPU may have more links than these. */
  readonly partOfNode?: boolean;
}

interface Buffers {
  readonly device: Device;
  /** What `source` holds. No two GPUs send the same, so a copy from the wrong one shows. */
  readonly sent: Buffer;
  readonly source: Memory<'device'>;
  /** Each copy lands in a part of its own, so that every one is verified. */
  readonly target: Memory<'device'>;
}

/** The first is not timed. It wakes the link, and runs while the others are queued. */
const COPIES = 6;
const [LEAST_BYTES, MOST_BYTES] = [2 ** 16, 2 ** 25];

function damageIn(arrived: Buffer, sent: Buffer): Damage | undefined {
  let first: Damage | undefined;
  let wrongWords = 0;
  for (let start = 0; start < arrived.length; start += sent.length) {
    if (sent.compare(arrived, start, start + sent.length) === 0) continue;
    for (let offset = 0; offset < sent.length; offset += 4) {
      const bits = (arrived.readInt32LE(start + offset) ^ sent.readInt32LE(offset)) >>> 0;
      if (bits === 0) continue;
      wrongWords++;
      first ??= { wrongWords, offset, bits };
    }
  }
  return first && { ...first, wrongWords };
}

/** First makes the same copies within the GPU, so that a fault of its memory or its host link is not put on a link. */
async function prepare(device: Device, arrived: Buffer): Promise<Buffers | NonNullable<LinkEnd['unusable']>> {
  const sent = randomFillSync(Buffer.alloc(arrived.length / COPIES));
  try {
    const [source, target] = [await device.alloc(sent.length), await device.alloc(arrived.length)];
    await source.write(sent);
    for (let copy = 0; copy < COPIES; copy++) target.slice(copy * sent.length).copyFrom(source);
    return damageIn(await target.readInto(arrived), sent) ?? { device, sent, source, target };
  } catch (error) {
    if (error instanceof GpuError && error.code === 'out-of-memory') return 'no-room';
    throw error;
  }
}

async function measureLink(from: Buffers, to: Buffers, arrived: Buffer): Promise<Link> {
  const { device, sent, source } = from;
  const link = device.linkTo(to.device);
  to.target.fill(0);
  await to.device.synchronize();
  // Access is on for one pair at a time, since without a switch an NVIDIA GPU may have only eight peers.
  if (link.kind !== 'none') device.enablePeerAccess(to.device);
  const ends = Array.from({ length: COPIES }, (_, copy) => {
    source.copyToPeer(to.target.slice(copy * sent.length));
    return device.stream.record({ timed: true });
  });
  await device.synchronize();
  if (link.kind !== 'none') device.disablePeerAccess(to.device);
  const speeds = ends.slice(1).map((end, at) => sent.length / end.msSince(ends[at]!) / 1e6);
  for (const end of ends) end.dispose();
  return {
    ...link,
    from: device.info.index,
    to: to.device.info.index,
    gbPerSecond: summarize(speeds),
    damage: damageIn(await to.target.readInto(arrived), sent),
  };
}

function naming(pair: string, error: unknown): never {
  if (!(error instanceof GpuError)) throw error;
  throw new GpuError(error.code, `Copying ${pair}: ${error.reason}`, error);
}

export async function measureLinks(context: CheckContext): Promise<LinkData> {
  const { devices = [context.device], scale, partOfNode } = context;
  if (devices.length < 2) return { ends: [], links: [] };
  const room = Math.min(MOST_BYTES, ...devices.map(({ info }) => info.memoryBytes / 64));
  const arrived = Buffer.alloc(
    COPIES * Math.max(LEAST_BYTES, roundDown(Math.floor(room * scale), LEAST_BYTES)),
  );
  const isBusy = ({ info }: Device): boolean =>
    Boolean(info.modes?.mps || openSensors(info).otherProcesses());
  const busyBefore = devices.map(isBusy);
  const prepared: Awaited<ReturnType<typeof prepare>>[] = [];
  for (const device of devices) prepared.push(await prepare(device, arrived));
  const isReady = (one: (typeof prepared)[number]): one is Buffers =>
    typeof one === 'object' && 'sent' in one;

  const links: Link[] = [];
  for (const from of prepared.filter(isReady)) {
    for (const to of prepared.filter(isReady).filter((other) => other !== from)) {
      const pair = `from GPU ${from.device.info.index} to GPU ${to.device.info.index}`;
      context.progress(pair);
      links.push(await measureLink(from, to, arrived).catch((error: unknown) => naming(pair, error)));
    }
  }
  const ends = devices.map((device, at): LinkEnd => {
    const { index, name, arch, units, pciBusId } = device.info;
    const own = prepared[at]!;
    const busy = busyBefore[at]! || isBusy(device);
    return {
      index,
      model: `${name} ${units}`,
      arch,
      card: pciBusId.split('.')[0]!,
      busy,
      unusable: isReady(own) ? undefined : own,
    };
  });
  return { ends, links, partOfNode };
}
