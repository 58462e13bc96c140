import { runChecks } from '@gpu/check';
import { checks } from '@gpu/health';
import { beforeAll, expect, it } from 'vitest';

let report;
beforeAll(async () => {
  const only = ['health.units', 'health.memory', 'health.bandwidth', 'health.burn'];
  report = await runChecks(checks, { only, device: 0, options: { durationMs: 500 } });
});

function passed(id: string) {
  const result = report.results.find((found) => found.id === id);
  expect(result.status, result.summary).toBe('pass');
  return result;
}

it('reaches every unit, and draws each on the map', () => {
  const { measurements, evidence, suspectUnits } = passed('health.units');
  const { units } = report.devices[0];
  expect(suspectUnits).toBeUndefined();
  expect(measurements.unitsReached.value).toBe(units);
  expect(measurements.kindsOfWork.value).toMatch(/^FP32, FP64, INT32, shared memory/);
  expect(evidence[0].unitMap.groups.flatMap(({ values }) => values)).toEqual(
    Array(units).fill(expect.any(Number)),
  );
});

it('tests nearly all of the memory', () => {
  const { testedBytes } = passed('health.memory').measurements;
  expect(testedBytes.value / report.devices[0].memoryBytes).toBeGreaterThan(0.9);
});

it('gives each speed as a measurement that can be compared', () => {
  const { measurements } = passed('health.bandwidth');
  for (const name of ['memoryRead', 'memoryWrite', 'fp32', 'fp64', 'hostToDevice', 'deviceToHost']) {
    expect(measurements[name]).toMatchObject({
      kind: 'performance',
      better: 'higher',
      spread: expect.any(Number),
    });
    expect(measurements[name].value).toBeGreaterThan(0);
  }
});

it('burns for the duration, and plots its speed', () => {
  const { durationMs, evidence } = passed('health.burn');
  expect(durationMs).toBeGreaterThan(500);
  expect(evidence[0]).toMatchObject({ title: 'Speed' });
  expect(evidence[0].plot.series[0].points[0].y).toBeGreaterThan(0);
});
