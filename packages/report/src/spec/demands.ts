/** What a spec asks of a node and of each GPU, other than speeds. */
import { naturalOrder, formatCount, formatDuration, formatSize, parseSize } from '@gpu/core';
import { formatModes, sameMemory } from '../identity.js';
import type { DeviceRecord } from '../report.js';
import { unstated, type Departure } from './departure.js';
import type { NodeSpec } from './spec.js';

const UNIT_MS: Record<string, number> = { s: 1e3, m: 6e4, h: 3.6e6, d: 8.64e7, w: 6.048e8 };

const WRONG_PART = 'Check that this is the GPU that was ordered, and that it has not been partitioned.';

const NOMINAL_SIZE =
  'A GPU shows less memory than its data sheet states, above all with ECC. Take the size from a good node, as gpu spec does.';
/** A GPU with this share of a spec's memory may well be the one that was meant. */
const USABLE_SHARE = 0.85;

const plain = (text: string): string => text.trim().replace(/\s+/g, ' ').toLowerCase();
const modeSet = (modes: string): string => modes.split(',').map(plain).sort().join();

function failure(seen: string, expected: string, advice: string): Departure[] {
  return [{ status: 'fail', seen, expected, advice }];
}

export function isModel({ name }: DeviceRecord, model: string): boolean {
  return plain(name) === plain(model);
}

export function modelDepartures(model: string, device: DeviceRecord): Departure[] {
  if (isModel(device, model)) return [];
  const shortened = plain(device.name).includes(plain(model)) && !device.modeNames?.length;
  const advice = shortened
    ? `A spec needs the whole name. If this GPU is right, write ${device.name}.`
    : WRONG_PART;
  return failure(`model is ${device.name}`, model, advice);
}

export function sizeDepartures({ memory, units }: NodeSpec, device: DeviceRecord): Departure[] {
  const found: Departure[][] = [];
  if (memory !== undefined) {
    const [has, least] = [device.memoryBytes, parseSize(memory)];
    if (has === undefined) found.push([unstated('memory', memory)]);
    else if (has < least && !sameMemory(has, least)) {
      const advice = has >= USABLE_SHARE * least ? NOMINAL_SIZE : WRONG_PART;
      found.push(failure(`memory is ${formatSize(has)}`, memory, advice));
    }
  }
  if (units !== undefined && device.units < units) {
    found.push(failure(`it has ${formatCount(device.units, 'unit')}`, String(units), WRONG_PART));
  }
  return found.flat();
}

export function modeDepartures(mode: string, device: DeviceRecord): Departure[] {
  const has = formatModes(device);
  if (has === undefined) return [unstated('mode', mode)];
  const advice = "Set the GPU's mode with nvidia-smi or amd-smi.";
  return modeSet(has) === modeSet(mode) ? [] : failure(`mode is ${has}`, mode, advice);
}

/** `what` is the noun for the GPUs that were counted. */
export function countDepartures(expected: number, count: number, what: string): Departure[] {
  const advice =
    count < expected
      ? 'Look for a GPU that fell off the bus (lspci, dmesg), and check the *_VISIBLE_DEVICES variables.'
      : 'Check whether the GPUs have been partitioned.';
  return count === expected
    ? []
    : failure(`it has ${formatCount(count, 'GPU')}${what}`, String(expected), advice);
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
  return met ? [] : failure(`driver is ${version}`, expected, advice);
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
  return ageMs <= limitMs ? [] : failure(`the report is ${formatAge(ageMs)} old`, expected, advice);
}
