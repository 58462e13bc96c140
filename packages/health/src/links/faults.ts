/** Which links are bad. There is no table of how a node should be wired, so its links are held against each other. */
import { beyondNoise, formatCount, formatNumber, getOrCreate, groupBy, median } from '@gpu/core';
import type { Damage, Link, LinkData } from './measure.js';

export interface LinkFault {
  readonly link: Link;
  readonly kind: 'corrupting' | 'slow' | 'absent';
  readonly status: 'fail' | 'warn' | 'inconclusive';
  readonly seen: string;
}

/** A link that has lost half of its lanes is below this, and one that is only wired a little differently is not. */
export const LEAST_SHARE = 0.6;

/**
 * Families whose sound nodes are not meshes of equal links. V100s are wired as a cube, of which a part can look like a
 * full mesh with a gap. An MI250's dies are joined by one, two or four links, which HIP does not tell apart.
 */
const UNEVENLY_WIRED = ['sm_70', 'gfx90a'];

const KINDS = ['none', 'pcie', 'direct'] as const;

export const touches = ({ from, to }: Link, gpu: number): boolean => from === gpu || to === gpu;

export function describeDamage({ wrongWords, offset, bits }: Damage): string {
  const hex = (value: number): string => `0x${value.toString(16)}`;
  return `${formatCount(wrongWords, 'wrong word')}, the first at offset ${hex(offset)} in the bits ${hex(bits)}`;
}

/**
 * Either end may be what slows all of its own links, so the standard is the better of the like links that avoid one
 * end and of those that avoid the other. With two GPUs, there is only the way back.
 */
function usualSpeeds(like: Link[]): (link: Link) => number | undefined {
  const middle = (links: Link[]): number[] =>
    links.length > 0 ? [median(links.map(({ gbPerSecond }) => gbPerSecond.median))] : [];
  const found = new Map<number, number[]>();
  const avoiding = (gpu: number): number[] =>
    getOrCreate(found, gpu, () => middle(like.filter((other) => !touches(other, gpu))));
  return (link) => {
    const medians = [link.from, link.to].flatMap(avoiding);
    return medians.length > 0 ? Math.max(...medians) : middle(like.filter((other) => other !== link))[0];
  };
}

function slowLinks(like: Link[], busy: (link: Link) => boolean): LinkFault[] {
  const usualSpeed = usualSpeeds(like);
  return like.flatMap((link) => {
    const { median: speed, spread } = link.gbPerSecond;
    const usual = usualSpeed(link);
    if (usual === undefined || speed >= LEAST_SHARE * usual) return [];
    const disturbed = busy(link) || !beyondNoise(usual - speed, [spread]);
    // Over PCIe a pair's speed depends on the switches and sockets between them, which the runtime does not tell.
    const status = link.kind !== 'direct' ? 'warn' : disturbed ? 'inconclusive' : 'fail';
    const seen = `${formatNumber(speed, 3)} GB/s, where like links have ${formatNumber(usual, 3)}`;
    return { link, kind: 'slow', status, seen };
  });
}

/**
 * Looks at the pairs that lack the best kind of link among GPUs of one model. A design gives every GPU as many
 * as any other, or divides the GPUs into groups, as bridges and sockets do. A fault leaves a gap in a full mesh.
 */
function absentLinks(gpus: number[], links: Link[]): LinkFault[] {
  const best = KINDS.findLast((kind) => links.some((link) => link.kind === kind));
  const gaps = links.filter(({ kind }) => kind !== best);
  const reach = new Map(
    gpus.map((gpu) => [gpu, gpus.filter((to) => !gaps.some((gap) => gap.from === gpu && gap.to === to))]),
  );
  const sizes = [...reach.values()].map(({ length }) => length);
  const inGroups = [...reach.values()].every((group) =>
    group.every((gpu) => reach.get(gpu)!.join() === group.join()),
  );
  if (new Set(sizes).size === 1 || (inGroups && !sizes.includes(1))) return [];

  // One GPU's links explain all the gaps. But a bridged pair beside a third GPU looks like that, and is sound.
  const oneCause = gpus.some((gpu) => gaps.every((gap) => touches(gap, gpu)));
  const status = oneCause && !(inGroups && gpus.length === 3) ? 'fail' : 'warn';
  const most = Math.max(...sizes);
  const lacking = gaps.filter(({ from, to }) => [from, to].some((gpu) => reach.get(gpu)!.length < most));
  return lacking.map((link) => {
    const has = link.kind === 'none' ? 'no peer access' : 'only PCIe';
    const seen = `${has}, where other pairs have ${best === 'direct' ? 'a direct link' : 'it'}`;
    return { link, kind: 'absent', status: best === 'direct' ? status : 'warn', seen };
  });
}

export function linkFaults({ ends, links, partOfNode }: LinkData): LinkFault[] {
  const endOf = new Map(ends.map((end) => [end.index, end]));
  const models = ({ from, to }: Link): string[] => [endOf.get(from)!.model, endOf.get(to)!.model];
  const busy = ({ from, to }: Link): boolean => endOf.get(from)!.busy || endOf.get(to)!.busy;
  const onOneCard = ({ from, to }: Link): boolean => endOf.get(from)!.card === endOf.get(to)!.card;
  const likeLinks = groupBy(links, (link) => [link.kind, link.rank, onOneCard(link), ...models(link)].join());
  const likeGpus = groupBy(
    ends.filter(({ unusable }) => !unusable),
    ({ model }) => model,
  );
  const uneven = [
    ...[...likeGpus].flatMap(([model, gpus]) =>
      absentLinks(
        gpus.map(({ index }) => index),
        links.filter((link) => models(link).every((one) => one === model)),
      ),
    ),
    ...[...likeLinks.values()].flatMap((like) => slowLinks(like, busy)),
  ];
  return [
    ...links.flatMap((link): LinkFault | [] =>
      link.damage ? { link, kind: 'corrupting', status: 'fail', seen: describeDamage(link.damage) } : [],
    ),
    ...uneven.map((fault): LinkFault => {
      if (partOfNode && fault.kind === 'absent') {
        return { ...fault, status: 'warn', seen: `${fault.seen}; a part of a sound node can look so` };
      }
      const { arch } = endOf.get(fault.link.from)!;
      if (!UNEVENLY_WIRED.includes(arch)) return fault;
      return { ...fault, status: 'warn', seen: `${fault.seen}; nodes of ${arch} can be wired so` };
    }),
  ];
}
