import type { Verdict } from '@gpu/check';
import { formatCount } from '@gpu/core';
import type { Device } from '@gpu/hip-native';
import { formatMeasurement, performanceOf, type Measurement, type PlotSeries } from '@gpu/report';
import { skipWithoutCooperativeLaunch } from '../grid/capacity.js';
import { disturbedVerdict } from '../verdict/judge.js';
import { measureScenario, type RepeatSettings } from '../verdict/measure.js';
import { measureBarrier, type BarrierPoint, type Cost } from './barrier-cost.js';

/** A virtual clock gives the same times in every run, so more samples would only take longer. */
const IN_VIRTUAL_TIME = { rounds: 4, repeats: 2 };

const cost = (time: Cost): Measurement => performanceOf(time, 'µs', 'lower');

function seriesOf(points: BarrierPoint[], name: string, key: 'barrierUs' | 'relaunchUs'): PlotSeries {
  return { name, points: points.map((p) => ({ x: p.blocks, y: p[key].median, spread: p[key].spread })) };
}

export async function probeBarrier(device: Device, settings: RepeatSettings): Promise<Verdict> {
  const reason = skipWithoutCooperativeLaunch(device);
  if (reason) return { status: 'skip', summary: reason };
  const curve = await measureBarrier(device, {
    ...settings,
    ...(device.info.virtualClock && IN_VIRTUAL_TIME),
  });
  // A loop of barriers cannot tell that it was set aside for a while, but a traced launch can.
  const traced = { launches: [{ name: 'a traced launch', durationMs: 10 }] };
  const disturbance = curve.disturbance ?? (await measureScenario(device, traced, settings)).disturbance;
  if (disturbance) return disturbedVerdict(disturbance);

  const { points, blockSize } = curve;
  const at = ({ blocks, barrierUs, relaunchUs }: BarrierPoint): string =>
    `${formatMeasurement(cost(barrierUs))} at ${formatCount(blocks, 'block')} ` +
    `(relaunch ${formatMeasurement(cost(relaunchUs))})`;
  const cells = ({ median, spread }: Cost): number[] => [median, Number(spread.toPrecision(2))];
  const table = {
    columns: ['Blocks', 'Barrier (µs)', 'Barrier spread', 'Relaunch (µs)', 'Relaunch spread'],
    rows: points.map(({ blocks, barrierUs, relaunchUs }) => [
      blocks,
      ...cells(barrierUs),
      ...cells(relaunchUs),
    ]),
  };
  const plot = {
    x: { label: `Blocks of ${blockSize} threads` },
    y: { label: 'Time for all blocks to meet (µs)' },
    series: [
      seriesOf(points, 'Grid barrier', 'barrierUs'),
      seriesOf(points, 'End and relaunch', 'relaunchUs'),
    ],
  };
  return {
    status: 'pass',
    summary: `${device.info.virtualClock ? 'in virtual time, ' : ''}the grid barrier costs ${at(points[0]!)}, and ${at(points.at(-1)!)}`,
    measurements: Object.fromEntries(
      points.flatMap(({ blocks, barrierUs, relaunchUs }) => [
        [`barrierAt${blocks}`, cost(barrierUs)],
        [`relaunchAt${blocks}`, cost(relaunchUs)],
      ]),
    ),
    evidence: [
      { title: 'Barrier cost against grid size', plot },
      { title: `Barrier and relaunch, with blocks of ${blockSize} threads`, table },
    ],
  };
}
