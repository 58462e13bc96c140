import { formatCount, formatDuration } from '@gpu/core';
import { ABOUT_NODE } from '../compare/comparison.js';
import { formatDevice, knownFacts } from '../identity.js';
import { verdictLine, type Fact } from '../outline.js';
import type { DeviceRecord, Report, Result } from '../report.js';
import { countStatuses, worstStatus, type Status } from '../status.js';
import { verdictOf } from '../verdict.js';

/** The results about one device, or about the node. */
export interface ResultGroup {
  title: string;
  /** `GPU 0`, or `Node`. */
  label: string;
  device?: DeviceRecord;
  results: Result[];
}

/** Every result once, by device, with those about the node first. */
export function resultGroups({ devices, results }: Report): ResultGroup[] {
  const indexes = new Set([
    null,
    ...devices.map(({ index }) => index),
    ...results.map(({ device }) => device),
  ]);
  return [...indexes]
    .map((index) => {
      const device = devices.find((candidate) => candidate.index === index);
      const label = index === null ? ABOUT_NODE : `GPU ${index}`;
      const title = device ? `${label}: ${formatDevice(device)}` : label;
      return { title, label, device, results: results.filter((result) => result.device === index) };
    })
    .filter((group) => group.device ?? group.results.length > 0);
}

/** What a result expected, saw and advises, as far as it says. */
export function explanation({ expected, seen, advice }: Result): Fact[] {
  return knownFacts([
    ['expected', expected],
    ['seen', seen],
    ['try', advice],
  ]);
}

/** The report's answer in one line: `FAIL: 1 failed, 13 passed in 2.1 s`. */
export function reportVerdict({ results, devices, durationMs }: Report): { status: Status; text: string } {
  const statuses = results.map((result) => result.status);
  const time = durationMs === undefined ? '' : ` in ${formatDuration(durationMs)}`;
  const emulated = devices.some((device) => device.emulated);
  return verdictLine(worstStatus(statuses), `${countStatuses(statuses)}${time}`, { emulated });
}

/** Why a run is not a pass, and what to do about it. */
export function actionFacts(report: Report): Fact[] {
  const { action, reason } = verdictOf(report);
  return action === 'none' ? [] : Object.entries({ reason, action });
}

/** How a run was narrowed, so that its verdict is not taken for more than it covers. */
export function narrowingFacts({ skip, devices, visibleDevices }: Report): Fact[] {
  return knownFacts([
    ['left out', skip?.join(', ')],
    ['checked', visibleDevices && `${devices.length} of ${formatCount(visibleDevices, 'visible GPU')}`],
  ]);
}

export function reportTitle(report: Report): string {
  return `GPU check of ${report.host.name}`;
}
