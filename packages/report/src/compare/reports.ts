import { sameMemory } from '../identity.js';
import { describeMeasurement } from '../measurement.js';
import type { DeviceRecord, Measurement, Report, Result } from '../report.js';
import { isHealthy, STATUSES } from '../status.js';
import { ABOUT_NODE, toleranceOf, type Change, type CompareOptions, type Comparison } from './comparison.js';
import { compareFigures, EMULATED_SPEEDS } from './figures.js';
import { pairDevices, type Pair } from './pair-devices.js';
import { leavesOutPeers, ONLY_WHEN_AMISS } from './scope.js';
import { compareDevices, setupChanges, withProvenance } from './setup.js';
import { isBroken, verdictChange } from './verdicts.js';

type Measurements = Record<string, Measurement>;

function sizes(old: DeviceRecord, next: DeviceRecord): [Measurements, Measurements] {
  const withMemory = !sameMemory(old.memoryBytes, next.memoryBytes);
  const of = ({ units, memoryBytes }: DeviceRecord): Measurements => ({
    units: { value: units, kind: 'capacity' },
    ...(withMemory && { memory: { value: memoryBytes!, kind: 'capacity', unit: 'bytes' } }),
  });
  return [of(old), of(next)];
}

/** The results about one device. Of a check that ran more than once, the worst counts. */
export function resultsById({ results }: Report, index?: number | null): Map<string, Result> {
  const byId = new Map<string, Result>();
  for (const result of results.filter(({ device }) => device === index)) {
    const other = byId.get(result.id);
    if (!other || STATUSES.indexOf(result.status) < STATUSES.indexOf(other.status))
      byId.set(result.id, result);
  }
  return byId;
}

/** Whether a run says why it reached no GPU. That result then stands for all that it could not check. */
function foundNoGpu({ devices, results }: Report): boolean {
  return devices.length === 0 && results.some(({ status }) => isBroken(status) || status === 'inconclusive');
}

/** What it means that a run has no result for a check, where the run tells. */
function whyAbsent(id: string, { skip = [] }: Report): Partial<Change> {
  if (ONLY_WHEN_AMISS.includes(id)) return { effect: 'improvement', new: 'gone' };
  // A spec that names the old driver is often left off after an upgrade, and the checks prove as much without it.
  if (id.startsWith('spec.')) return { effect: 'change', detail: 'no spec asked for it' };
  return skip.some((prefix) => id.startsWith(prefix)) ? { detail: '--skip left it out' } : {};
}

/** How many GPUs the node showed, whether or not all were checked. */
function gpuCountOf({ devices, visibleDevices = devices.length }: Report): number {
  return visibleDevices;
}

/** Gathers the differences between two reports, one device at a time. */
class Differences {
  sameKindOfDevice = true;
  compared = 0;
  readonly notes: string[] = [];
  readonly changes: Change[] = [];

  constructor(
    private readonly old: Report,
    private readonly next: Report,
    private readonly tolerance: number,
  ) {}

  addDevice([old, next]: Pair): void {
    const where = `GPU ${(next ?? old)!.index}${old && next && old.index !== next.index ? ` (was ${old.index})` : ''}`;
    const first = this.changes.length;
    if (!next && this.next.visibleDevices !== undefined && gpuCountOf(this.next) >= gpuCountOf(this.old)) {
      const detail = '--device left it out';
      this.changes.push({
        effect: 'inconclusive',
        kind: 'setup',
        where,
        what: 'device',
        old: 'checked',
        new: 'not checked',
        detail,
      });
    } else {
      const alike = compareDevices(this, where, old, next, this.old.host.name === this.next.host.name);
      if (old && next && alike) this.addFigures(where, 'device', sizes(old, next));
      if (next) this.addResults(where, [old, next], alike);
    }
    for (const change of this.changes.slice(first)) change.device = (next ?? old)!.index;
  }

  /** A GPU that the old run left out has no record whose loss would show. */
  addCount(): void {
    if (this.old.visibleDevices === undefined) return;
    const of = (report: Report): Measurements => ({ count: { value: gpuCountOf(report), kind: 'capacity' } });
    this.addFigures(ABOUT_NODE, 'device', [of(this.old), of(this.next)]);
  }

  /** With no devices, compares the results about the node. */
  addResults(where: string, devices?: Pair, alike = true): void {
    const before = resultsById(this.old, devices ? devices[0]?.index : null);
    const after = resultsById(this.next, devices ? devices[1]?.index : null);
    const emulated = devices?.some((device) => device?.emulated);
    for (const id of new Set([...(foundNoGpu(this.next) ? [] : before.keys()), ...after.keys()])) {
      const [old, next] = [before.get(id), after.get(id)];
      if (old && next) this.compared++;
      if (devices && leavesOutPeers(this.next, id) && next?.status === 'skip') continue;
      const change = verdictChange(
        ...[old, next].map((one) => one && { status: one.status, name: one.status, detail: one.summary }),
      );
      const why = next ? { advice: next.advice } : whyAbsent(id, this.next);
      if (change) this.changes.push({ where, what: id, check: id, ...change, ...why });
      else if (isBroken(next?.status)) this.notes.push(`${id} does not pass in either run (${where}).`);
      const measured = (result?: Result): result is Result =>
        isHealthy(result?.status) || result?.status === 'fail';
      if (!measured(old) || !measured(next)) continue;
      // What a failing check measured is no standard to hold the next run to.
      const binding = alike && old.status !== 'fail' && !leavesOutPeers(this.next, id);
      this.addFigures(where, id, [old.measurements, next.measurements], { binding, emulated });
    }
  }

  private addFigures(
    where: string,
    id: string,
    [old, next]: [Measurements, Measurements],
    { binding = true, emulated = false } = {},
  ): void {
    for (const name of Object.keys(old).filter((key) => Object.hasOwn(next, key))) {
      const [before, after] = [describeMeasurement(old[name]!), describeMeasurement(next[name]!)];
      if (after.kind === 'performance' && emulated) {
        this.notes.push(EMULATED_SPEEDS);
        continue;
      }
      if (after.kind !== 'info') this.compared++;
      const difference = compareFigures(before, after, this.tolerance);
      if (!difference) continue;
      this.changes.push({
        where,
        what: `${id} ${name}`,
        check: id,
        ...difference,
        effect: binding ? difference.effect : 'change',
      });
    }
  }
}

/** The verdicts, policies and capacities that changed, and the figures that moved by more than their noise. */
export function compareReports(old: Report, next: Report, options: CompareOptions = {}): Comparison {
  const differences = new Differences(old, next, toleranceOf(options));
  differences.changes.push(...setupChanges(ABOUT_NODE, { level: old.level }, { level: next.level }));
  differences.addResults(ABOUT_NODE);
  if (!foundNoGpu(next)) {
    differences.addCount();
    for (const pair of pairDevices(old.devices, next.devices)) differences.addDevice(pair);
  }
  const { sameKindOfDevice, compared, notes, changes } = differences;
  return withProvenance(old, next, { sameKindOfDevice, compared, notes, changes });
}
