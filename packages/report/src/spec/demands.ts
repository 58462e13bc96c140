/** What a spec asks of a node and of each GPU, other than speeds. */
import { naturalOrder, formatCount, formatDuration, formatSize, parseSize } from '@gpu/core';
import { formatModes, sameMemory } from '../identity.js';
import type { DeviceRecord } from '../report.js';
import { unstated, type Departure } from './departure.js';
import type { NodeSpec } from './spec.js';

const UNIT_MS: Record<string, number> = { s: 1e3, m: 6e4, h: 3.6e6, d: 8.64e7, w: 6.048e8 };

const WRONG_PART = 'Check that this is the GPU that was ordered, and that it has not been partitioned.';

const plain = (text: string): string => text.trim().replace(/\s+/g, ' ').toLowerCase();
const modeSet = (modes: string): string => modes.split(',').map(plain).sort().join();

function unless(met: boolean, seen: string, expected: string, advice: string): Departure[] {
  return met ? [] : [{ status: 'fail', seen, expected, advice }];
}

export function isModel({ name }: DeviceRecord, model: string): boolean {
  return plain(name) === plain(model);
}

export function modelDepartures(model: string, device: DeviceRecord): Departure[] {
  return unless(isModel(device, model), `model is ${device.name}`, model, WRONG_PART);
}

export function sizeDepartures({ memory, units }: NodeSpec, device: DeviceRecord): Departure[] {
  const found: Departure[][] = [];
  if (memory !== undefined) {
    const [has, least] = [device.memoryBytes, parseSize(memory)];
    found.push(
      has === undefined
        ? [unstated('memory', memory)]
        : unless(has >= least || sameMemory(has, least), `memory is ${formatSize(has)}`, memory, WRONG_PART),
    );
  }
  if (units !== undefined) {
    const seen = `it has ${formatCount(device.units, 'unit')}`;
    found.push(unless(device.units >= units, seen, String(units), WRONG_PART));
  }
  return found.flat();
}

export function modeDepartures(mode: string, device: DeviceRecord): Departure[] {
  const has = formatModes(device);
  if (has === undefined) return [unstated('mode', mode)];
  const advice = "Set the GPU's mode with nvidia-smi or amd-smi.";
  return unless(modeSet(has) === modeSet(mode), `mode is ${has}`, mode, advice);
}

/** `what` is the noun for the GPUs that were counted. */
export function countDepartures(expected: number, count: number, what: string): Departure[] {
  const advice =
    count < expected
      ? 'Look for a GPU that fell off the bus (lspci, dmesg), and check the *_VISIBLE_DEVICES variables.'
      : 'Check whether the GPUs have been partitioned.';
  return unless(count === expected, `it has ${formatCount(count, 'GPU')}${what}`, String(expected), advice);
}

export function driverDepartures(driver: string | string[], version: string | undefined): Departure[] {
  const allowed = [driver].flat();
  const expected = allowed.join(' or ');
  if (version === undefined) return [unstated('driver', expected)];
  const met = allowed.some((one) =>
    one.endsWith('+')
      ? naturalOrder(version, one.slice(0, -1)) >= 0
      : version === one || version.startsWith(`${one}.`),
  );
  const advice = 'Install the driver that the spec names, and reboot the node.';
  return unless(met, `driver is ${version}`, expected, advice);
}

function formatAge(ms: number): string {
  const days = Math.floor(ms / UNIT_MS.d!);
  return days >= 2 ? `${days} days` : formatDuration(ms);
}

export function ageDepartures(maxAge: string, startedAt: string | undefined, now: Date): Departure[] {
  const [, amount, unit] = /^([\d.]+)\s*(\w)/.exec(maxAge)!;
  const limitMs = Number(amount) * UNIT_MS[unit!]!;
  const ageMs = now.getTime() - Date.parse(startedAt ?? '');
  const expected = `an age of at most ${maxAge}`;
  if (Number.isNaN(ageMs)) return [unstated('time', expected)];
  // Such a report would stay young for as long as the node's clock was ahead.
  if (-ageMs > limitMs) {
    const seen = `the report is dated ${formatAge(-ageMs)} from now`;
    return [{ status: 'inconclusive', seen, expected, advice: "Set the node's clock, and check it again." }];
  }
  const advice = 'Check the node again, and find out why its report was not renewed.';
  return unless(ageMs <= limitMs, `the report is ${formatAge(ageMs)} old`, expected, advice);
}
