import { setTimeout as sleep } from 'node:timers/promises';
import { defineCheck, type Check } from '@gpu/check';
import type { DeviceInfo } from '@gpu/hip-native';
import { judgeDriver, type DriverData } from './judge.js';
import { Unknown, type Fact, type Monitor, type SensorReading } from './monitor.js';
import { openMonitor } from './sensors.js';

const [LOOKS, PAUSE_MS] = [4, 100];

/** NVML may report a slowdown for a moment while a clock changes, so one counts only if it lasts. */
async function lastingReading(monitor: Monitor): Promise<SensorReading> {
  const first = monitor.sensors();
  let { slowdowns } = first;
  for (let look = 1; look < LOOKS && slowdowns?.some((one) => one !== 'power-cap'); look++) {
    await sleep(PAUSE_MS);
    const now = monitor.sensors().slowdowns;
    slowdowns = slowdowns.filter((one) => now?.includes(one) ?? true);
  }
  return { ...first, slowdowns };
}

export async function askDriver(info: DeviceInfo, sysfs?: string): Promise<Fact<DriverData>> {
  const monitor = openMonitor(info, sysfs);
  if (monitor instanceof Unknown) return monitor;
  return { sensors: await lastingReading(monitor), ...monitor.facts() };
}

export const driverCheck: Check<Fact<DriverData>> = defineCheck({
  id: 'health.driver',
  title: 'The driver knows of no fault of the GPU',
  module: import.meta.url,
  level: 'passive',
  measure: ({ info }) => askDriver(info),
  judge: (data, { info }) => judgeDriver(data, info),
});
