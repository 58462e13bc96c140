// Makes mistakes with every package, and prints what each one throws. Usage: mistakes.mjs import|require
import { readFileSync, writeFileSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const load = process.argv[2] === 'import' ? (name) => import(name) : createRequire(import.meta.url);
const check = await load('@gpu/check');
const coop = await load('@gpu/coop-streams');
const cotenant = await load('@gpu/cotenant');
const fleet = await load('@gpu/fleet');
const native = await load('@gpu/hip-native');
const oversub = await load('@gpu/hmm-oversub');
const model = await load('@gpu/occupancy');
const live = await load('@gpu/occupancy/device');
const gate = await load('@gpu/occupancy/report');
const report = await load('@gpu/report');
const files = await load('@gpu/report/files');

const json = (name) => JSON.parse(readFileSync(name, 'utf8'));
function file(name, data) {
  writeFileSync(name, data);
  return name;
}
mkdirSync('empty', { recursive: true });

const device = await native.openDevice();
const module = await device.compile(
  'extern "C" __global__ void store(int* out, int value) { *out = value; }',
);
const kernel = module.kernel('store', ['ptr', 'i32']);
const memory = await device.alloc(64);
const freed = await device.alloc(64);
freed.dispose();
const query = { arch: 'sm_90', registers: 32, blockSize: 128 };
const saved = json('h100-check.json');
const scenario = (launch) => coop.runScenario(device, { launches: [{ name: 'a', ...launch }] });

const mistakes = {
  'hip-native: an unknown back end': () => native.openDevice({ backend: 'metal' }),
  'hip-native: a device that is not there': () => native.openDevice({ index: 9 }),
  'hip-native: a negative size': () => device.alloc(-1),
  'hip-native: more memory than there is': () => device.alloc(2 ** 40),
  'hip-native: source that does not compile': () => device.compile('this is not C++'),
  'hip-native: bytes that are no module': () => device.loadModule(new Uint8Array(256)),
  'hip-native: an unknown kernel': () => module.kernel('absent', []),
  'hip-native: an unknown parameter type': () => module.kernel('store', ['ptr', 'int']),
  'hip-native: too few arguments': () => kernel.launch({ grid: 1, block: 1 }, memory),
  'hip-native: text for a number': () => kernel.launch({ grid: 1, block: 1 }, memory, 'one'),
  'hip-native: an empty grid': () => kernel.launch({ grid: 0, block: 1 }, memory, 1),
  'hip-native: too large a cooperative grid': () =>
    kernel.launch({ grid: 100_000, block: 64, cooperative: true }, memory, 1),
  'hip-native: disposed memory': () => freed.read(),
  'hip-native: a slice past the end': () => memory.slice(60, 8),
  'hip-native: a wait that times out': () => native.waitUntil('nothing', () => false, { timeoutMs: 5 }),
  'hip-native: a wait that is aborted': () =>
    native.waitUntil('nothing', () => false, { signal: AbortSignal.abort() }),
  'hip-native: a negative timeout': () => native.waitUntil('nothing', () => false, { timeoutMs: -1 }),
  'check: a module that is not there': () => check.loadChecks(resolve('absent.mjs')),
  'check: a module with no checks': () =>
    check.loadChecks(resolve(file('none.mjs', 'export const one = 1;'))),
  'check: one id twice': () => check.runChecks([live.checks[0], { ...live.checks[0] }]),
  'check: a prefix that matches nothing': () => check.runChecks(live.checks, { only: ['absent'] }),
  'check: a negative timeout': () => check.runChecks(live.checks, { timeoutMs: -1 }),
  'check: a device that is not there': () => check.runChecks(live.checks, { device: 9 }),
  'check: an unknown back end': () => check.discoverDevices({ backend: 'metal' }),
  'check: a definition with no id': () => check.defineCheck({ title: 'none' }),
  'occupancy: an unknown architecture': () => model.occupancy({ ...query, arch: 'abacus' }),
  'occupancy: a fractional block': () => model.occupancy({ ...query, blockSize: 1.5 }),
  'occupancy: negative registers': () => model.occupancy({ ...query, registers: -1 }),
  'occupancy: too large a cluster': () =>
    model.clusterOccupancy({ ...query, groups: [16, 16], clusterSize: 64 }),
  'occupancy: no units': () => model.cooperativeCapacity({ ...query, units: 0 }),
  'occupancy: a file that is not there': () => model.readKernels('absent.so'),
  'occupancy: a cut binary': () => model.readKernels(readFileSync('kernels.sm_90.cubin').subarray(0, 2000)),
  'occupancy: a foreign file': () => model.readKernels(new Uint8Array(256).fill(1)),
  'occupancy: launches that are not JSON': () => gate.parseLaunches('{"launches": [,]}'),
  'occupancy: an unknown field in launches': () =>
    gate.parseLaunches('{"schemaVersion": 1, "launches": [{"kernel": "*", "blocksize": 1}]}'),
  'occupancy: a check as a baseline': () => gate.parseBaseline(JSON.stringify(saved)),
  'occupancy: a newer baseline': () =>
    gate.parseBaseline(JSON.stringify({ ...json('baseline.json'), schemaVersion: 99 })),
  'occupancy: a floor above 1': () => gate.applyGate(json('baseline.json'), { minOccupancy: 50 }),
  'occupancy: an unknown format': () => gate.renderOccupancy(json('baseline.json'), 'pdf'),
  'occupancy: a count of an empty grid': () => live.countResident(device, { grid: 0, block: 64 }),
  'coop-streams: a scenario that is not there': () => coop.readScenario('absent.yaml'),
  'coop-streams: a scenario with no launches': () => coop.readScenario(file('bare.yaml', 'name: bare\n')),
  'coop-streams: malformed YAML': () => coop.readScenario(file('broken.yaml', 'launches: [{name: a\n')),
  'coop-streams: a wait for an unknown launch': () => scenario({ waitFor: ['absent'] }),
  'coop-streams: too large a cooperative launch': () => scenario({ kind: 'cooperative', blocks: '200%' }),
  'coop-streams: an unknown mode': () => coop.runMode(device, 'most'),
  'coop-streams: no repeats': () => coop.runMode(device, 'half', { repeats: 0 }),
  'coop-streams: an unknown probe': () => coop.runProbes(device, ['speed']),
  'coop-streams: an unknown format': () => coop.renderCoop(json('h100-coop.json'), 'pdf'),
  'cotenant: more units than there are': () => cotenant.occupy(device, { units: 10_000 }),
  'cotenant: a negative count': () => cotenant.occupy(device, { units: -1 }),
  'cotenant: an unknown placement': () => cotenant.occupy(device, { units: 1, placement: 'random' }),
  'cotenant: an unknown load': () => cotenant.occupy(device, { units: 1, load: 'heavy' }),
  'cotenant: no command': () => cotenant.runContended([], { units: 1 }),
  'cotenant: a command that is not there': () => cotenant.runContended(['./absent'], { units: 0 }),
  'cotenant: a sweep of no counts': () => cotenant.sweep(device, () => 1, { counts: [] }),
  'cotenant: a metric that is no pattern': () =>
    cotenant.sweepCommand(['true'], { counts: [0], metrics: ['('] }),
  'hmm-oversub: an unknown strategy': () => oversub.planOversub({ strategy: 'swap' }),
  'hmm-oversub: a negative ratio': () => oversub.planOversub({ ratio: -1 }),
  'hmm-oversub: a size that is none': () => oversub.planOversub({ size: 'large' }),
  'hmm-oversub: more than the host may give': () => oversub.planOversub({ size: '1GiB', hostLimit: '1MiB' }),
  'hmm-oversub: staged random access': () => oversub.planOversub({ strategy: 'staged', access: 'random' }),
  'hmm-oversub: a device that is not there': () => oversub.planOversub({ device: 9 }),
  'hmm-oversub: an empty array': () => oversub.stageArray(device, 0),
  'hmm-oversub: an unknown format': () => oversub.renderRun(json('h100-oversub-run.json'), 'pdf'),
  'fleet: an unclosed host list': () => fleet.expandNodes('gpu[1-'),
  'fleet: a huge host list': () => fleet.expandNodes('gpu[1-999999999]'),
  'fleet: a folder with no reports': () => fleet.mergeFolder('empty'),
  'fleet: a folder that is not there': () => fleet.mergeFolder('absent'),
  'fleet: a check beside a sweep': () => fleet.compareSaved('h100-check.json', 'h100-cotenant-sweep.json'),
  'fleet: an unknown format': () => fleet.renderFleet(json('fleet.json'), 'pdf'),
  'report: a size that is none': () => report.parseSize('large'),
  'report: a quantile above 1': () => report.quantile([1, 2], 2),
  'report: a median of nothing': () => report.median([]),
  'report: an unknown format': () => report.renderReport(saved, 'pdf'),
  'report: a negative tolerance': () => report.compareReports(saved, saved, { tolerance: -1 }),
  'report: sweeps of different things': () =>
    report.compareSweeps(json('h100-cotenant-sweep.json'), json('oversub-sweep.json')),
  'report: no repeats': () => report.repeatUntilQuiet(() => 1, { maxRepeats: 0 }),
  'report: a file that is not there': () => files.readDocument('absent.json'),
  'report: a folder for a file': () => files.readDocument('empty'),
  'report: an empty file': () => files.readDocument(file('blank.json', '')),
  'report: a cut file': () =>
    files.readDocument(file('cut.json', readFileSync('h100-check.json').subarray(0, 3000))),
  'report: malformed JSON': () =>
    files.readDocument(file('comma.json', '{"schemaVersion": 1,, "results": []}')),
  'report: foreign JSON': () => files.readDocument('package.json'),
  'report: a binary file': () => files.readDocument('kernels.sm_90.cubin'),
  'report: a newer version': () =>
    files.readDocument(file('newer.json', JSON.stringify({ ...saved, schemaVersion: 99 }))),
  'report: an unknown status': () =>
    files.readDocument(
      file('odd.json', JSON.stringify({ ...saved, results: [{ ...saved.results[0], status: 'fine' }] })),
    ),
  'report: a file over the limit': () => files.readText('h100-check.json', { maxBytes: 10 }),
  'report: writing into a folder that is a file': () => files.writeAtomic('package.json/out.json', '{}'),
};

const classes = { InputError: report.InputError, GpuError: native.GpuError, RangeError, TypeError, Error };
const thrown = {};
for (const [name, mistake] of Object.entries(mistakes)) {
  try {
    await mistake();
  } catch (error) {
    const instanceOf = Object.keys(classes).filter((type) => error instanceof classes[type]);
    thrown[name] = { name: error.name, code: error.code, instanceOf };
  }
}
await device.dispose();
console.log(JSON.stringify(thrown));
