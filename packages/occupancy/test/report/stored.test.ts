import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assessFiles } from '@gpu/occupancy/files';
import { kinds } from '@gpu/occupancy/kinds';
import {
  applyGate,
  assessKernels,
  assessQueries,
  occupancyKind,
  parseBaseline,
  parseLaunches,
  renderOccupancy,
} from '@gpu/occupancy/report';
import { findArchitecture } from '@gpu/occupancy';
import { readStored } from '@gpu/report/files';
import { describe, expect, it } from 'vitest';
import { bytesOf, fixture, scratchFolder } from '../readers/fixtures.js';
import { kernel } from './kernels.js';

async function stored(report) {
  const path = join(scratchFolder(), 'occupancy.json');
  writeFileSync(path, await renderOccupancy(report, 'json'));
  return path;
}

describe('assessFiles', () => {
  const [CUBIN, CODE_OBJECT] = [fixture('kernels.sm_90.cubin'), fixture('kernels.gfx942.co')];

  it("gates with the baseline's launches, on the architectures that were asked for", async () => {
    const launches = [{ kernel: 'tiled', dynamicShared: 50_000 }];
    const baseline = await stored(await assessFiles([CUBIN, CODE_OBJECT], { launches }));
    const { gate, kernels } = await assessFiles([CUBIN, CODE_OBJECT], { baseline, arch: ['H100'] });
    expect(kernels.find(({ name }) => name === 'tiled').dynamicShared).toBe(50_000);
    expect(gate).toMatchObject({ passed: true, baseline: { compared: kernels.length, removed: 0 } });
  });

  it('does not pass when kernels of the baseline may be in a file that it could not read', async () => {
    const folder = scratchFolder();
    cpSync(CODE_OBJECT, join(folder, 'b.co'));
    writeFileSync(join(folder, 'a.cubin'), bytesOf('kernels.sm_90.cubin').subarray(0, 4000));
    const baseline = await assessFiles([CUBIN, CODE_OBJECT]);
    const undecided = { passed: false, undecided: expect.stringContaining('could not be read') };
    expect((await assessFiles([folder], { baseline })).gate).toMatchObject(undecided);

    const { document } = await readStored(await stored(await assessFiles([folder])), kinds);
    const compared = occupancyKind.compare(baseline, document, {});
    expect(compared.gate).toMatchObject(undecided);
    expect(occupancyKind.exitStatus(compared)).toBe(2);
  });

  it('does not take the warning about relocatable code for unread input', async () => {
    const warnings = [];
    const baseline = await assessFiles([fixture('unlinked.cubin'), CODE_OBJECT]);
    const { gate } = await assessFiles([fixture('unlinked.cubin')], {
      baseline,
      onWarning: (text) => warnings.push(text),
    });
    expect(warnings).toEqual([expect.stringContaining('relocatable')]);
    expect(gate.baseline.removed).toBeGreaterThan(0);
    expect(gate.passed).toBe(true);
  });
});

describe('the occupancy kind', () => {
  const query = { registers: 96, groups: [16, 18], clusterSize: 4, gridSize: 1000 };

  it.each([
    [
      'every kind of input',
      () => assessFiles(['', 'ptxas.log', 'nvlink.log', 'remarks.log'].map(fixture), { minOccupancy: 0.5 }),
    ],
    [
      "numbers, with a device's limits",
      () => assessQueries([{ ...query, arch: findArchitecture('H100') }], { minOccupancy: 1 }),
    ],
  ])('reads back whole a report on %s', async (_, make) => {
    const report = await make();
    expect(await readStored(await stored(report), kinds)).toEqual({ kind: kinds[0], document: report });
  });

  it('refuses a failure that names no kernel', async () => {
    const report = assessQueries([{ ...query, arch: 'H100' }], { minOccupancy: 1 });
    await expect(readStored(await stored({ ...report, kernels: [] }), kinds)).rejects.toMatchObject({
      code: 'invalid-report',
      message: expect.stringContaining('gate.failures[0].kernel'),
    });
  });

  it.each(['text', 'json', 'csv', 'markdown', 'html', 'junit'])(
    'says in %s why a gate is undecided',
    async (format) => {
      const report = applyGate(await assessKernels([kernel('b')]), {
        baseline: await assessKernels([kernel('a')]),
      });
      expect(await renderOccupancy(report, format)).toContain('record a new baseline');
    },
  );

  it.each(['text', 'html'])(
    'shows in %s a kernel whose architecture only a later release knows',
    async (format) => {
      const report = await assessKernels([kernel('k', { registers: 64 })]);
      report.kernels[0].arch = 'sm_200';
      expect(await renderOccupancy(report, format)).toContain('50%: 4 blocks');
    },
  );

  it('has the plan in CSV', async () => {
    const [titles, values] = (await renderOccupancy(assessQueries([{ ...query, arch: 'H100' }]), 'csv'))
      .trim()
      .split(/\r?\n/);
    expect(titles.split(',').slice(-5)).toEqual([
      'clusterSize',
      'maxActiveClusters',
      'maxClusterSize',
      'strandedUnits',
      'safeCooperativeGrid',
    ]);
    expect(values.split(',').slice(-5)).toEqual(['4', '17', '8', '0', '68']);
  });

  it('has the launches and every failure on its page', async () => {
    const kernels = Array.from({ length: 250 }, (_, at) => kernel(`k${at}`, { registers: 64 }));
    const report = await assessKernels(kernels, { launches: [{ kernel: '/^k[0-9]+$/', blockSize: 256 }] });
    const page = await renderOccupancy(applyGate(report, { minOccupancy: 1 }), 'html');
    expect(page).toContain('k249 on sm_90: occupancy is 50%');
    expect(page).toContain('k[0-9]+$');
  });
});

it('gates on a baseline that was trimmed to names, registers and occupancy', async () => {
  const kernels = [{ name: 'k', arch: 'sm_90', registers: 32, occupancy: 1 }];
  const baseline = parseBaseline(JSON.stringify({ schemaVersion: 1, kernels }));
  const { gate } = applyGate(await assessKernels([kernel('k', { registers: 64 })]), { baseline });
  expect(gate.failures).toMatchObject([{ kind: 'lost-occupancy' }]);
});

describe.each([
  ['a baseline', parseBaseline, 'kernels'],
  ['a launches file', parseLaunches, 'launches'],
])('%s', (_, parse, list) => {
  it.each([
    [
      'a comment',
      `{\n  // tuned by hand\n  "schemaVersion": 1, "${list}": []\n}`,
      /line 2.*JSON has no comments/,
    ],
    ['a comment above it', `// tuned by hand\n[{ "kernel": "k" }]`, /line 1.*JSON has no comments/],
    [
      'deep nesting',
      `{ "schemaVersion": 1, "${list}": ${'['.repeat(100_000)}${']'.repeat(100_000)} }`,
      /nested deeper/,
    ],
  ])('with %s is refused with that cause', (_cause, text, message) => {
    expect(() => parse(text)).toThrow(
      expect.objectContaining({ code: 'invalid-json', message: expect.stringMatching(message) }),
    );
  });
});
