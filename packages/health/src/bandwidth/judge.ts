import {
  allowingForFamily,
  allowingForModes,
  type CheckSetting,
  type Findings,
  type Verdict,
} from '@gpu/check';
import { formatNumber, formatPercent, type Summary } from '@gpu/core';
import { describeErrors } from '../memory/judge.js';
import { disturbed, speedOf } from '../other-work.js';
import { mistakesIn, REPLACE_IT, wrongBitsVerdict } from '../units/wrong-bits.js';
import type { Arithmetic, BandwidthData, Transfer } from './measure.js';

/** The least share of its siblings' median that a GPU must reach. Host links differ with the slot and the socket. */
export const SIBLING_FLOORS: Record<Transfer | Arithmetic, number> = {
  memoryRead: 0.85,
  memoryWrite: 0.85,
  fp32: 0.8,
  fp64: 0.8,
  matrixFp16: 0.8,
  hostToDevice: 0.4,
  deviceToHost: 0.4,
};

/** Sound GPUs differ in these by their place in the node, or by how their power limit holds their clock. */
const TOLERANCES: Record<string, number> = { hostToDevice: 0.5, deviceToHost: 0.5, matrixFp16: 0.1 };

/** A GPU with no siblings is judged only by the peaks that it states itself, and only far below them. */
const LEAST_SHARE_OF_PEAK = 0.6;

type Shares = Partial<Record<Transfer | 'clock', number>>;

function sharesOfPeak(
  { transfers, cyclesPerSecond, pciePeak }: BandwidthData,
  { info }: Pick<CheckSetting, 'info'>,
): Shares {
  const shares: Shares = {};
  for (const [name, { median }] of Object.entries(transfers) as [Transfer, Summary][]) {
    const peak = name.startsWith('memory') ? info.peakMemoryBytesPerSecond : pciePeak;
    // A speed over the peak shows that the peak is of something else, as when the host's link is not PCIe.
    if (peak && median * 1e9 <= peak) shares[name] = (median * 1e9) / peak;
  }
  if (info.peakClockHz && cyclesPerSecond) shares.clock = cyclesPerSecond / info.peakClockHz;
  return shares;
}

function wrongData({ memoryErrors, linkErrors }: BandwidthData): Verdict | undefined {
  const errors = memoryErrors ?? linkErrors;
  if (!errors) return undefined;
  return {
    status: 'fail',
    summary: `wrong data ${memoryErrors ? 'in device memory' : 'after a copy to the host and back'}`,
    expected: 'each word reads as it was written',
    seen: describeErrors(errors),
    advice: REPLACE_IT,
  };
}

function farBelowPeak(
  { memoryRead = 1, memoryWrite = 1, clock = 1 }: Shares,
  { info }: Pick<CheckSetting, 'info'>,
): Verdict | undefined {
  const memory = Math.min(memoryRead, memoryWrite);
  const expected = `at least ${formatPercent(LEAST_SHARE_OF_PEAK)} of the peak that the device states`;
  const advice =
    'Look for locked clocks, a low power limit or a slowdown: `nvidia-smi -q -d CLOCK,POWER,PERFORMANCE` shows them.';
  if (memory < LEAST_SHARE_OF_PEAK) {
    const seen = `device memory reached only ${formatPercent(memory)} of its peak speed`;
    return allowingForFamily(
      allowingForModes({ status: 'fail', summary: seen, expected, seen, advice }, info),
      info,
    );
  }
  // An operator may have chosen a low clock.
  const seen = `the units ran at only ${formatPercent(clock)} of their peak clock`;
  return clock < LEAST_SHARE_OF_PEAK ? { status: 'warn', summary: seen, expected, seen, advice } : undefined;
}

function passSummary({ transfers, arithmetic }: BandwidthData, shares: Shares): string {
  const figure = (speed: Summary | undefined): string => formatNumber(speed!.median, 3);
  const share = shares.memoryRead ? ` (${formatPercent(shares.memoryRead)} of its peak)` : '';
  return (
    `memory reads ${figure(transfers.memoryRead)} GB/s${share}, FP32 ${figure(arithmetic.fp32)} GFLOP/s, ` +
    `host link ${figure(transfers.hostToDevice)} GB/s in and ${figure(transfers.deviceToHost)} out`
  );
}

export function judgeBandwidth(data: BandwidthData, setting: Pick<CheckSetting, 'info'>): Verdict {
  const { transfers, arithmetic, runs, groups, disturbance } = data;
  const shares = sharesOfPeak(data, setting);
  const measurements: NonNullable<Findings['measurements']> = {};
  for (const [speeds, unit] of [
    [transfers, 'GB/s'],
    [arithmetic, 'GFLOP/s'],
  ] as const) {
    for (const [name, speed] of Object.entries(speeds)) {
      measurements[name] = speedOf(speed, unit, disturbance, TOLERANCES[name]);
    }
  }
  for (const [name, share] of Object.entries(shares)) {
    measurements[`${name}OfPeak`] = { value: Number((100 * share).toFixed(1)), unit: '%', kind: 'info' };
  }
  const runsOf = (name: string): number => runs.filter(({ work }) => work === name).length;
  const verdict: Verdict = wrongData(data) ??
    wrongBitsVerdict(mistakesIn(runs), groups, setting.info, runsOf) ??
    (disturbance ? disturbed(disturbance) : farBelowPeak(shares, setting)) ?? {
      status: 'pass',
      summary: passSummary(data, shares),
    };
  return { ...verdict, measurements };
}
