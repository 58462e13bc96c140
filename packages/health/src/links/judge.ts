import { ON_AN_IDLE_GPU, type Verdict } from '@gpu/check';
import { formatCount, formatList, formatNumber, formatPercent, groupBy } from '@gpu/core';
import { performanceOf, worstStatus, type Cell, type Evidence, type Result } from '@gpu/report';
import { describeDamage, LEAST_SHARE, linkFaults, touches, type LinkFault } from './faults.js';
import type { Link, LinkData, LinkEnd } from './measure.js';

const EXPECTED = {
  corrupting: 'every copy arrives intact',
  slow: `at least ${formatPercent(LEAST_SHARE)} of the speed of like links`,
  absent: 'like GPUs are linked alike',
};

const ADVICE = {
  corrupting:
    "Stop using these GPUs together. Look for the driver's messages in dmesg, and for PCIe ACS or an IOMMU that is on.",
  slow: 'See what nvidia-smi topo -m and nvidia-smi nvlink -s, or amd-smi topology, say of this pair.',
  absent:
    'Compare nvidia-smi topo -m or amd-smi topology with how the node should be wired. A sound node may look like ' +
    'this when only some of its GPUs are visible.',
};

const ROUTES = { direct: '', pcie: ' (PCIe)', none: ' (via host)' };

function matrix({ ends, links }: LinkData, faults: LinkFault[]): Evidence {
  const sentBy = groupBy(links, ({ from }) => from);
  const cell = (from: number, to: number): Cell => {
    const link = sentBy.get(from)?.find((one) => one.to === to);
    if (!link) return null;
    const value = Number(link.gbPerSecond.median.toPrecision(3));
    const fault = faults.find((one) => one.link === link);
    const text = `${fault ? `${fault.kind}: ` : ''}${formatNumber(value)}${ROUTES[link.kind]}`;
    return fault || ROUTES[link.kind] ? { value, text, status: fault?.status } : value;
  };
  const gpus = ends.map(({ index }) => index);
  return {
    title: 'Copies from each row to each column, in GB/s',
    table: {
      columns: ['from', ...gpus.map((gpu) => `to GPU ${gpu}`)],
      rows: gpus.map((from) => [`GPU ${from}`, ...gpus.map((to) => cell(from, to))]),
    },
  };
}

/** Only a direct link's speed is the same on like nodes, whatever the GPU's slot. */
function measurementsOf(sent: Link[], busy: boolean, { partOfNode }: LinkData): Result['measurements'] {
  const direct = sent.filter(({ kind }) => kind === 'direct');
  const [slowest] = direct.map(({ gbPerSecond }) => gbPerSecond).sort((a, b) => a.median - b.median);
  return {
    peers: { value: sent.filter(({ kind }) => kind !== 'none').length, kind: 'info' },
    ...(slowest && { directPeers: { value: direct.length, kind: partOfNode ? 'info' : 'capacity' } }),
    ...(slowest && !busy && { slowestDirectLink: performanceOf(slowest, 'GB/s', 'higher') }),
  };
}

function unusableVerdict(unusable: NonNullable<LinkEnd['unusable']>): Verdict {
  if (unusable === 'no-room') {
    const seen = 'too little of its memory is free';
    return {
      status: 'inconclusive',
      summary: seen,
      expected: 'room for the copies',
      seen,
      advice: ON_AN_IDLE_GPU,
    };
  }
  return {
    status: 'fail',
    summary: 'it garbles data with no other GPU involved, so its links were not tried',
    expected: EXPECTED.corrupting,
    seen: describeDamage(unusable),
    advice: 'Its memory or its link to the host is at fault. Run --only health.memory.',
  };
}

const pairName = ({ from, to }: Link): string => `GPU ${Math.min(from, to)} and GPU ${Math.max(from, to)}`;

/** The GPU that is an end of every failing link, where those lead to several others. */
function commonEnd({ ends }: LinkData, faults: LinkFault[]): number | undefined {
  const failing = faults.filter(({ status }) => status === 'fail').map(({ link }) => link);
  if (new Set(failing.map(pairName)).size < 2) return undefined;
  return ends.find(({ index }) => failing.every((link) => touches(link, index)))?.index;
}

function soundSummary(sent: Link[]): string {
  const speeds = sent.map(({ gbPerSecond }) => gbPerSecond.median);
  const range = new Set([Math.min(...speeds), Math.max(...speeds)].map((speed) => formatNumber(speed, 3)));
  const staged = sent.filter(({ kind }) => kind === 'none').length;
  const viaHost = staged > 0 ? `; ${staged} of them through the host, with no peer access` : '';
  const alone = sent.length === 1 ? '; there is no other pair to compare that speed with' : '';
  return `copies to ${formatCount(sent.length, 'other GPU')} arrived intact, at ${[...range].join(' to ')} GB/s${viaHost}${alone}`;
}

/** The verdict on one GPU's links, in both directions. */
export function judgeLinks(data: LinkData, gpu: number): Verdict {
  const { unusable } = data.ends.find(({ index }) => index === gpu) ?? {};
  if (unusable) return unusableVerdict(unusable);
  const sent = data.links.filter(({ from }) => from === gpu);
  if (sent.length === 0) return { status: 'skip', summary: 'there is no other GPU to copy to in this run' };

  const all = linkFaults(data);
  const busy = data.ends.some((end) => end.busy);
  const findings = { measurements: measurementsOf(sent, busy, data), evidence: [matrix(data, all)] };
  const own = all.filter(({ link }) => touches(link, gpu));
  if (own.length === 0) return { status: 'pass', summary: soundSummary(sent), ...findings };

  const status = worstStatus(own.map((fault) => fault.status)) as LinkFault['status'];
  const worst = own.filter((fault) => fault.status === status);
  const kinds = [...new Set(worst.map(({ kind }) => kind))];
  const named = new Set(worst.map(({ link, kind }) => `the link between ${pairName(link)} is ${kind}`));
  const culprit = status === 'fail' ? commonEnd(data, all) : undefined;
  return {
    // The far end of a bad GPU's link is not to blame.
    status: culprit === undefined || culprit === gpu ? status : 'warn',
    summary: `${formatList([...named], 3, '; ')}${culprit === undefined ? '' : `; every bad link is GPU ${culprit}'s`}`,
    expected: kinds.map((kind) => EXPECTED[kind]).join('; '),
    seen: own.map(({ link, seen }) => `GPU ${link.from} to GPU ${link.to}: ${seen}`).join('\n'),
    advice: status === 'inconclusive' ? ON_AN_IDLE_GPU : kinds.map((kind) => ADVICE[kind]).join(' '),
    ...findings,
  };
}
