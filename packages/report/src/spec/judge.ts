import { groupBy, sumOf } from '@gpu/core';
import { resultsById } from '../compare/reports.js';
import type { DeviceRecord, Report, Result } from '../report.js';
import { isHealthy } from '../status.js';
import {
  ageDepartures,
  countDepartures,
  driverDepartures,
  isModel,
  modeDepartures,
  modelDepartures,
  sizeDepartures,
} from './demands.js';
import { resultOf, type Departure } from './departure.js';
import { floorDepartures } from './floors.js';
import { hostsOf, kindsOf, validateSpec } from './read.js';
import type { NodeKind, Spec } from './spec.js';

/**
 * Holds a report to a spec. It gives `spec.count`, `spec.driver` and `spec.age` for the node, and `spec.model`,
 * `spec.gpu`, `spec.mode` and `spec.floors` for each GPU, where the spec has a say on them. What the report does not
 * show is never a pass.
 */
export type SpecJudge = (
  report: Report,
  options?: {
    /** The time at which the report's age is taken. Without it, `maxAge` is not judged. */
    now?: Date;
    /** A name by which `hosts` may know the node, before the report's own. */
    node?: string;
  },
) => Result[];

/** One thing that was judged, under the id of the result that it belongs to. */
interface Judgement {
  id: 'spec.count' | 'spec.driver' | 'spec.age' | 'spec.model' | 'spec.gpu' | 'spec.mode' | 'spec.floors';
  device: number | null;
  departures: Departure[];
}

const PASSED: Record<Judgement['id'], string> = {
  'spec.count': 'it has as many GPUs as the spec asks for',
  'spec.driver': 'its driver is one that the spec allows',
  'spec.age': 'the report is as recent as the spec asks for',
  'spec.model': 'it is the model that the spec asks for',
  'spec.gpu': 'it has the memory and the units that the spec asks for',
  'spec.mode': 'it is in the mode that the spec asks for',
  'spec.floors': "it reaches each of the spec's floors",
};

/** Holds those of a node's GPUs that are meant to be of one model to one kind. */
function holdTo(kind: NodeKind, gpus: DeviceRecord[], report: Report, now?: Date): Judgement[] {
  const { model, count, memory, units, mode, driver, floors = {}, maxAge } = kind;
  const judged: Judgement[] = [];
  const add = (id: Judgement['id'], device: number | null, departures: Departure[]): unknown =>
    judged.push({ id, device, departures });
  const whole = gpus.length === report.devices.length;
  if (count !== undefined) {
    const present = whole ? (report.visibleDevices ?? gpus.length) : gpus.length;
    add('spec.count', null, countDepartures(count, present, whole ? '' : ` of the model ${gpus[0]!.name}`));
  }
  if (maxAge !== undefined && now) add('spec.age', null, ageDepartures(maxAge, report.startedAt, now));
  for (const version of driver === undefined ? [] : new Set(gpus.map((gpu) => gpu.driverVersion))) {
    add('spec.driver', null, driverDepartures(driver!, version));
  }
  const nodeResults = resultsById(report, null);
  const measuresNode = (id: string): boolean =>
    Object.keys(nodeResults.get(id)?.measurements ?? {}).length > 0;
  const floorsOn = groupBy(Object.entries(floors), ([id]) => (measuresNode(id) ? 'node' : 'gpu'));
  const addFloors = (device: number | null): void => {
    const own = floorsOn.get(device === null ? 'node' : 'gpu');
    if (own) add('spec.floors', device, floorDepartures(own, resultsById(report, device)));
  };
  addFloors(null);
  for (const gpu of gpus) {
    if (model !== undefined) add('spec.model', gpu.index, modelDepartures(model, gpu));
    // Another model's sizes and speeds would only say the same again.
    if (model !== undefined && !isModel(gpu, model)) continue;
    if ((memory ?? units) !== undefined) add('spec.gpu', gpu.index, sizeDepartures(kind, gpu));
    if (mode !== undefined) add('spec.mode', gpu.index, modeDepartures(mode, gpu));
    addFloors(gpu.index);
  }
  return judged;
}

/** Of the kinds that some GPUs could be, the one that they are most like. Speeds only settle a tie. */
function closest(choices: Judgement[][]): Judgement[] {
  const distance = (judged: Judgement[]): number =>
    sumOf(judged, ({ id, departures }) => departures.length * (id === 'spec.floors' ? 1e-6 : 1));
  return choices.reduce((best, other) => (distance(other) < distance(best) ? other : best));
}

function aboutNode(seen: string, expected: string, advice: string): Judgement {
  return { id: 'spec.count', device: null, departures: [{ status: 'fail', seen, expected, advice }] };
}

/** On a node with several models, nothing says of which the GPUs that `--device` left out are. */
function uncounted(judged: Judgement): Judgement {
  if (judged.id !== 'spec.count') return judged;
  const [seen, advice] = ['--device left some GPUs out', 'Check the whole node.'];
  return {
    ...judged,
    departures: [{ status: 'inconclusive', seen, expected: 'a count of each model', advice }],
  };
}

/** `named` says that the kinds name this node, so that it must have the GPUs of each model among them. */
function judgeNode(kinds: NodeKind[], named: boolean, report: Report, now?: Date): Judgement[] {
  const { devices, host } = report;
  const lost = 'Look for a GPU that fell off the bus (lspci, dmesg), and check that the driver is loaded.';
  if (devices.length === 0) {
    // A driver that is dead or closed to us has a result that never passes, and hides what the node has.
    const explained = report.results.some(({ id, status }) => id === 'node.driver' && !isHealthy(status));
    return explained ? [] : [aboutNode('it has no usable GPU', 'one or more', lost)];
  }
  if (kinds.length === 0) {
    const advice =
      "Add it to the hosts of its kind. If the spec knows it by another name, use gpu check's --node-name.";
    return [aboutNode(`no kind has ${host.name} among its hosts`, 'every node to be of a kind', advice)];
  }
  const modelOf = (gpu: DeviceRecord): string | undefined =>
    kinds.find(({ model }) => model !== undefined && isModel(gpu, model))?.model;
  const models = [...new Set(kinds.flatMap(({ model }) => model ?? []))];
  const open = kinds.filter(({ model }) => model === undefined);
  // Where only one model is possible, a GPU of another is that one's stand-in, and is counted with the rest.
  const byModel = groupBy(devices, (gpu) =>
    models.length === 1 && open.length === 0 ? models[0] : modelOf(gpu),
  );
  const judged = [...byModel].flatMap(([model, gpus]): Judgement[] => {
    const choices =
      model === undefined ? open : kinds.filter((kind) => kind.model?.toLowerCase() === model.toLowerCase());
    if (choices.length === 0) return holdTo({ model: models.join(' or ') }, gpus, report);
    return closest(choices.map((kind) => holdTo(kind, gpus, report, now)));
  });
  const absent = named ? models.filter((model) => !byModel.has(model)) : [];
  const all = [...judged, ...absent.map((model) => aboutNode(`it has no ${model}`, 'one or more', lost))];
  const mixed = byModel.size + absent.length > 1;
  return mixed && (report.visibleDevices ?? 0) > devices.length ? all.map(uncounted) : all;
}

/** Checks a spec, and gives the function that holds reports to it. */
export function compileSpec(spec: Spec): SpecJudge {
  const kinds = kindsOf(validateSpec(spec));
  const hosts = kinds.map((kind) => new Set(hostsOf(kind)));
  const unnamed = kinds.filter((kind) => kind.hosts === undefined);
  return (report, { now, node } = {}) => {
    const named = [node, report.host.name, report.host.name.split('.')[0]]
      .map((name) => kinds.filter((_, at) => hosts[at]!.has(name ?? '')))
      .find((own) => own.length > 0);
    const judged = judgeNode(named ?? unnamed, named !== undefined, report, now);
    const results = [...groupBy(judged, ({ id, device }) => `${id} ${device}`).values()].map((same) => {
      const { id, device } = same[0]!;
      return resultOf(
        id,
        device,
        same.flatMap(({ departures }) => departures),
        PASSED[id],
      );
    });
    // Being the right model must not make a node on which nothing was checked look healthy.
    const checked = report.results.some(({ status }) => status !== 'skip');
    return checked ? results : results.filter(({ status }) => status !== 'pass');
  };
}
