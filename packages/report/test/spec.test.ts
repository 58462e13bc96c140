import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { minimalReport, sampleReport, setFigure } from '../../../tools/testing/sample-documents.js';
import { exitStatus } from '../src/index.js';
import { compileSpec, readSpec, renderSpec, specOf } from '../src/spec.js';

const folder = mkdtempSync(join(tmpdir(), 'spec-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(text, options) {
  writeFileSync(join(folder, 'site.yaml'), text);
  return readSpec(join(folder, 'site.yaml'), options);
}

const specResults = (report, spec, options) => compileSpec(spec)(report, options);
const departures = (...args) =>
  specResults(...args)
    .filter(({ status }) => status !== 'pass')
    .map(({ status, id, device, summary }) => `${status} ${id} ${device ?? 'node'}: ${summary}`);

function node(change = () => {}, count = 2, name = 'gpu01') {
  const report = sampleReport(name, count);
  for (const device of report.devices) device.modeNames = [];
  change(report);
  return report;
}
const gpu = (change) => (report) => Object.assign(report.devices[1], change);
const all = (change) => (report) => report.devices.forEach((device) => Object.assign(device, change));
const staged = (change) => (report) => Object.assign(report.results[5], change);

describe('holding a node to a spec', () => {
  const SPEC = {
    model: 'sample  gpu',
    count: 2,
    memory: '81 GiB',
    units: 132,
    driver: '580',
    mode: 'default',
    floors: { 'oversub.staged': { throughput: '45 GB/s' } },
    maxAge: '2d',
  };

  it('passes each thing that was asked, and judges the age only when it is told the time', () => {
    expect(specResults(node(), SPEC).map(({ status, id, device }) => `${status} ${id} ${device}`)).toEqual([
      'pass spec.count null',
      'pass spec.driver null',
      'pass spec.model 0',
      'pass spec.gpu 0',
      'pass spec.mode 0',
      'pass spec.floors 0',
      'pass spec.model 1',
      'pass spec.gpu 1',
      'pass spec.mode 1',
      'pass spec.floors 1',
    ]);
  });

  it.each([
    [
      'fail spec.model 1: model is Sample GPU PCIe, and the spec asks for sample  gpu',
      gpu({ name: 'Sample GPU PCIe', units: 114 }),
    ],
    ['fail spec.gpu 1: memory is 40 GiB, and the spec asks for 81 GiB', gpu({ memoryBytes: 40 * 2 ** 30 })],
    ['fail spec.gpu 1: it has 130 units, and the spec asks for 132', gpu({ units: 130 })],
    ['fail spec.mode 1: mode is MPS, and the spec asks for default', gpu({ modeNames: ['MPS'] })],
    ['fail spec.driver node: driver is 5801.2, and the spec asks for 580', all({ driverVersion: '5801.2' })],
    ['fail spec.count node: it has 1 GPU, and the spec asks for 2', (report) => report.devices.pop()],
    [
      'fail spec.count node: it has no usable GPU, and the spec asks for one or more',
      (report) => (report.devices = []),
    ],
    [
      'fail spec.floors 1: throughput is 44 GB/s, under the floor of 45 GB/s',
      (report) => setFigure(report.results[5], 44),
    ],
  ])('%s', (expected, change) => expect(departures(node(change), SPEC)).toEqual([expected]));

  it.each([
    [{ model: 'Sample' }, 'write Sample GPU.'],
    [{ model: 'Other' }, 'that was ordered'],
    [{ memory: '86 GiB' }, 'less memory than its data sheet'],
    [{ memory: '160 GiB' }, 'that was ordered'],
  ])('says of %j whether the spec may be at fault', (spec, advice) => {
    expect(specResults(node(), spec)[0]).toMatchObject({
      status: 'fail',
      advice: expect.stringContaining(advice),
    });
  });

  it('counts the GPUs that the node showed, when only some were checked', () => {
    expect(departures({ ...node(undefined, 1), visibleDevices: 2 }, SPEC)).toEqual([]);
  });

  it.each([
    [/^inconclusive .*oversub.staged was not run/, (report) => report.results.pop()],
    [/^inconclusive .*was skipped/, staged({ status: 'skip', measurements: {} })],
    [/^inconclusive .*no sound figure/, (report) => setFigure(staged({ status: 'inconclusive' })(report), 1)],
    [/^fail .*has no measurement throughput/, staged({ measurements: { speed: 50 } })],
    [/^fail .*is no number/, (report) => setFigure(report.results[5], null)],
    [/^fail .*in another unit/, staged({ measurements: { throughput: { value: 50, unit: 'ms' } } })],
    [
      /^fail .*better when it is lower/,
      staged({ measurements: { throughput: { value: 50, better: 'lower' } } }),
    ],
  ])('never passes a floor that has no fit figure: %s', (expected, change) => {
    expect(departures(node(change), SPEC)).toEqual([expect.stringMatching(expected)]);
  });

  it('converts the prefix of a unit, and suggests the name that was meant', () => {
    const floors = (ofCheck) => ({ floors: { 'oversub.staged': ofCheck } });
    const met = (throughput) => departures(node(), floors({ throughput })).length === 0;
    expect(['0.05 TB/s', '0.051TB/s', '50000 MB/s', 50, '51', '1 Gb/s'].map(met)).toEqual([
      true,
      false,
      true,
      true,
      false,
      false,
    ]);
    expect(specResults(node(), floors({ thruput: 1, througput: 1 }))[0].advice).toContain(
      'Did you mean throughput?',
    );
  });

  it('does not pass what a report leaves unstated, nor a node on which nothing was checked', () => {
    const { memory, driver, mode, maxAge } = SPEC;
    const results = specResults(minimalReport(), { memory, driver, mode, maxAge }, { now: new Date() });
    expect(results.map(({ status }) => status)).toEqual(Array(4).fill('inconclusive'));
    const idle = minimalReport();
    idle.results[0].status = 'skip';
    expect(exitStatus({ results: [...idle.results, ...specResults(idle, { count: 1 })] })).toBe(3);
  });

  it.each([
    ['580.1', true],
    ['580.10', false],
    ['58', false],
    ['570.200+', true],
    ['580.1+', true],
    ['580.02+', false],
    ['1000+', false],
    [['570', '580'], true],
  ])('takes the driver 580.1 for %j: %s', (driver, met) => {
    expect(departures(node(), { driver }).length === 0).toBe(met);
  });

  it.each([
    ['2026-01-04T03:00:00Z', []],
    [
      '2026-01-12T04:00:00Z',
      ['fail spec.age node: the report is 10 days old, and the spec asks for an age of at most 2d'],
    ],
    ['2025-01-01T00:00:00Z', [expect.stringMatching(/^inconclusive .*dated 366 days from now/)]],
  ])('judges its age on %s', (now, expected) => {
    expect(departures(node(), SPEC, { now: new Date(now) })).toEqual(expected);
  });

  it('refuses a misspelt key in a spec that was never a file', () => {
    expect(() => specResults(node(), { cuont: 8 })).toThrow(
      'spec.cuont is an unknown key; did you mean count?',
    );
  });
});

describe('a mixed cluster', () => {
  const SPEC = {
    driver: '580',
    floors: { 'oversub.staged': { throughput: 45 } },
    kinds: [
      { model: 'Sample GPU', count: 2 },
      { model: 'Sample GPU', count: 4, driver: '570' },
      { model: 'Small GPU', count: 2, floors: { 'occupancy.blocks': { blocksPerUnit: 8 } } },
      { hosts: 'viz[1-2]', model: 'Sample GPU', count: 1 },
      { hosts: 'viz[1-2]', model: 'Small GPU', count: 1 },
    ],
  };
  const small = { name: 'Small GPU' };

  it('holds a node to the kind that it is most like', () => {
    expect(departures(node(), SPEC)).toEqual([]);
    expect(departures(node(all(small)), SPEC)).toEqual([]);
    expect(departures(node(all({ driverVersion: '570.1' }), 3), SPEC).join()).toMatch(/3 GPUs.* for 4$/);
    expect(departures(node(all({ name: 'Other' }), 1), SPEC).join()).toMatch(
      /^fail .*Sample GPU or Small GPU$/,
    );
    expect(departures(node(gpu(small)), SPEC).join()).toMatch(/^fail .*1 GPU of the model Small GPU/);
  });

  it("keeps the shared floors beside a kind's own", () => {
    const slow = node((report) => [all(small)(report), setFigure(report.results[5], 1)]);
    expect(departures(slow, SPEC)).toEqual([expect.stringContaining('throughput is 1 GB/s')]);
  });

  it('takes hosts as a list too', async () => {
    const spec = await read('kinds:\n  - hosts: [a1, "gpu[01-02]"]\n    count: 2');
    expect(departures(node(), spec)).toEqual([]);
  });

  it('does not take a model that --device left out for a lost one', () => {
    expect(departures({ ...node(undefined, 1, 'viz1'), visibleDevices: 2 }, SPEC)).toEqual([
      expect.stringMatching(/^inconclusive spec.count node: --device left some GPUs out/),
    ]);
  });

  it('holds a node that is named to all of its own kinds, and to no other', () => {
    expect(departures(node(gpu(small), 2, 'viz1.example'), SPEC)).toEqual([]);
    expect(departures(node(), SPEC, { node: 'viz2' }).join()).toMatch(/it has 2 GPUs.*it has no Small GPU/);
    expect(departures(node(), { kinds: SPEC.kinds.slice(3) }).join()).toMatch(/^fail .*no kind has gpu01/);
  });
});

describe('reading a spec', () => {
  it('keeps a version as it was typed', async () => {
    expect(await read('driver: [570.10, 580]\ncount: 8')).toEqual({ driver: ['570.10', '580'], count: 8 });
    expect(await read('{"driver": 535.20}')).toEqual({ driver: '535.20' });
  });

  it.each([
    ['count: 8\nmemroy: 80 GiB', '2:1: memroy is an unknown key; did you mean memory?'],
    ['kinds:\n  - count: 8\n    Model: x', '3:5: kinds[0].Model is an unknown key; did you mean model?'],
    ['memory: 80', '1:1: memory must be a size with its unit'],
    ['count: 8\nmaxAge: 7', '2:1: maxAge must be a time with its unit'],
    ['count: 8\ndriver:', '2:1: driver must be a version'],
    ['count: 8\nmode: defualt', '2:1: mode must be default, or modes such as'],
    ['driver: []', '1:1: driver must be a version'],
    ['kinds:\n  - hosts: []\n    count: 8', '2:5: kinds[0].hosts must be a host list'],
    ['driver: >=570', '1:10: not valid JSON or YAML'],
    ['count: 8\ncount: 4', '2:1: not valid JSON or YAML'],
    [
      'floors:\n  health.bandwidth:\n  fp32: 9',
      "2:3: floors.health.bandwidth must be a check's id with one or more floors",
    ],
    ['floors:\n  health.bandwidth:\n    fp32: 2,700', '3:5: floors.health.bandwidth.fp32 must be a number'],
    [
      'floors:\n  health.bandwidth:\n    fp32: 0 GB/s',
      '3:5: floors.health.bandwidth.fp32 must be a number above 0',
    ],
    [
      'floors:\n  health.bandwith:\n    fp32: 9',
      '2:3: floors.health.bandwith is not a check; did you mean health.bandwidth?',
    ],
    ['kinds:\n  - count: 8\n    hosts: gpu[1-', '3:5: kinds[0].hosts must be a host list'],
    ['kinds:\n  - hosts: gpu1', '2:5: kinds[0] asks nothing of a node'],
    ['schemaVersion: 1', '1:1: the spec asks nothing of a node'],
    ['# count: 8', 'site.yaml is empty'],
    ['schemaVersion: 2\nnew: 1', 'newer than'],
    [JSON.stringify(sampleReport()), 'is a report, not a spec'],
  ])('refuses %j', async (text, message) => {
    await expect(read(text, { checks: ['health.bandwidth'] })).rejects.toThrow(message);
  });

  it('reads the examples in the manual', async () => {
    const manual = readFileSync(join(import.meta.dirname, '../../../docs/operators.md'), 'utf8');
    const examples = [...manual.matchAll(/^```yaml\n([^]*?)^```/gm)];
    expect(examples).toHaveLength(2);
    for (const [, text] of examples) await expect(read(text)).resolves.toHaveProperty('driver');
  });
});

describe('writing a spec', () => {
  it.each(['yaml', 'json'])(
    'describes a good node, with floors below its slowest GPU, in %s',
    async (format) => {
      const good = node((report) => [
        setFigure(report.results[5], 48.99),
        all({ driverVersion: '570.10' })(report),
      ]);
      const spec = await read(renderSpec(specOf([good]), format));
      expect(spec).toEqual({
        schemaVersion: 1,
        model: 'Sample GPU',
        count: 2,
        memory: '80 GiB',
        units: 132,
        driver: '570.10',
        mode: 'default',
        floors: { 'oversub.staged': { throughput: '44 GB/s' } },
      });
      expect(departures(good, spec)).toEqual([]);
    },
  );

  it('has a floor for a speed of the node itself, and holds the node to it', () => {
    const withNetwork = (value) =>
      node(({ results }) =>
        results.push({
          ...results[2],
          id: 'site.network',
          device: null,
          measurements: { speed: { value, better: 'higher' } },
        }),
      );
    expect(departures(withNetwork(89), specOf([withNetwork(100)]))).toEqual([
      'fail spec.floors node: speed is 89, under the floor of 90',
    ]);
  });

  it("takes the larger of the given tolerance and the measurement's own", () => {
    const floor = (own) => {
      const report = node((one) => (one.results[2].measurements.throughput.tolerance = own));
      return specOf([report], { tolerance: 0.2 }).floors['oversub.staged'].throughput;
    };
    expect([floor(0.1), floor(0.5)]).toEqual(['40 GB/s', '25 GB/s']);
  });

  it('writes a bare floor for a unit that a spec cannot spell', () => {
    const report = node(({ results }) => (results[2].measurements.throughput.unit = 'images per s'));
    expect(specOf([report]).floors['oversub.staged'].throughput).toBe(45);
  });

  it('has a kind for each that the reports show, and no floor from the emulator', () => {
    const reports = [
      node(),
      node(all({ driverVersion: '570.2' })),
      node(all({ name: 'Emulated', emulated: true }), 1),
    ];
    const spec = specOf(reports);
    expect(spec.kinds).toMatchObject([{ driver: ['570.2', '580.1'] }, { count: 1, floors: undefined }]);
    expect(reports.flatMap((report) => departures(report, spec))).toEqual([]);
  });

  it('refuses a node that is not good', () => {
    expect(() => specOf([node(staged({ status: 'fail', summary: 'wrong' }))])).toThrow(
      'gpu01 cannot be the model for a spec, since oversub.staged is fail: wrong',
    );
  });
});
