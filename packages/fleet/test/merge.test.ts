import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { compareReports, REPORT_FORMATS } from '@gpu/report';
import { describe, expect, it } from 'vitest';
import {
  minimalReport,
  sampleReport,
  sampleSweep,
  setFigure,
} from '../../../tools/testing/sample-documents.js';
import { fleetExitStatus, mergeFolder, readFleetDocument, renderFleet } from '../src/index.js';
import { brief, folderOf, fortySlowAndTwoBroken, healthyNodes } from './report-folder.js';

/** Merges five nodes of two GPUs, after a change to n3. */
function mergeAfter(change) {
  const files = healthyNodes(5);
  change(files['n3.json'], files);
  return mergeFolder(folderOf(files));
}

describe('finding the odd one', () => {
  it('finds none among healthy nodes, whatever their information says', async () => {
    const fleet = await mergeAfter((n3) => (n3.results[0].measurements.firstUnit.value = 99));
    expect(fleet).toMatchObject({ findings: [], groups: [{ nodes: 5, devices: 10, healthy: 10 }] });
    expect(fleetExitStatus(fleet)).toBe(0);
  });

  const device = (change) => (n3) => Object.assign(n3.devices[1], change);
  const result = (change) => (n3) => Object.assign(n3.results[4], change);
  const figure = (at, value) => (n3) => setFigure(n3.results[at], value);
  it.each([
    ['fail verdict n3/1: queued', 1, result({ status: 'fail', summary: 'queued' })],
    ['warn verdict n3/1: known', 0, result({ status: 'warn', summary: 'known' })],
    ['inconclusive verdict n3/1: busy', 4, result({ status: 'inconclusive', summary: 'busy' })],
    ['fail unchecked n3/1: skipped; 9 of 10 like GPUs pass it', 1, result({ status: 'skip' })],
    ['fail unchecked n3/1: not run; 9 of 10 like GPUs pass it', 1, (n3) => n3.results.pop()],
    ['fail capacity n3/1: blocksPerUnit is 7; 9 of 10 like GPUs have 8', 1, figure(3, 7)],
    ['warn capacity n3/1: blocksPerUnit is 9; 9 of 10 like GPUs have 8', 0, figure(3, 9)],
    ['fail policy n3/1: policy is serial; 9 of 10 like GPUs have overlap', 1, figure(4, 'serial')],
    ['fail outlier n3/1: throughput is 25 GB/s, 50% below the 50 ± 0 GB/s of 10 like GPUs', 1, figure(5, 25)],
    ['warn outlier n3/1: throughput is 75 GB/s, 50% above the 50 ± 0 GB/s of 10 like GPUs', 0, figure(5, 75)],
    ['fail capacity n3/1: units is 130; 9 of 10 like GPUs have 132', 1, device({ units: 130 })],
    [
      'fail capacity n3/1: memory is 64 GiB; like GPUs have 80 GiB',
      1,
      device({ memoryBytes: 64 * 1024 ** 3 }),
    ],
    [
      'warn version n3/: driver is 570.9; 4 of 5 like nodes have 580.1',
      0,
      device({ driverVersion: '570.9' }),
    ],
    [
      'fail device-count n3/: has 1 GPU; 4 of 5 like nodes have 2',
      1,
      (n3) => Object.assign(n3, sampleReport('n3')),
    ],
    ['fail device-count n3/: has no GPU', 1, (n3) => Object.assign(n3, sampleReport('n3', 0))],
    ['error no-result n3/: its check was stopped before the end', 1, (n3) => (n3.interrupted = true)],
  ])('%s', async (finding, status, change) => {
    const fleet = await mergeAfter(change);
    expect(brief(fleet)).toEqual([finding]);
    expect(fleetExitStatus(fleet)).toBe(status);
  });

  it.each([
    [{ level: 'quick' }, 'warn unchecked n3/1: not run at the level quick'],
    [{ level: undefined }, 'warn unchecked n3/1: not run by a release with no levels'],
    [{ level: 'full' }, 'fail unchecked n3/1: not run'],
    [{ level: undefined, only: ['coop'] }, 'fail unchecked n3/1: not run'],
  ])('beside full runs, judges a missing check in a run of %j', async (selection, finding) => {
    const fleet = await mergeAfter((n3, files) => {
      for (const report of Object.values(files)) report.level = 'full';
      Object.assign(n3, selection, { results: n3.results.filter((_, at) => at % 3 < 2) });
    });
    expect(brief(fleet)).toEqual(
      [0, 1].map((gpu) => `${finding.replace('/1', `/${gpu}`)}; 8 of 10 like GPUs pass it`),
    );
  });

  it("keeps within a figure's own tolerance, in a merge and in a comparison", async () => {
    const files = healthyNodes(5, 1);
    const speeds = [50, 50, 50, 32, 25];
    const reports = Object.values(files);
    reports.forEach((report, at) =>
      Object.assign(report.results[2].measurements.throughput, { value: speeds[at], tolerance: 0.4 }),
    );
    expect((await mergeFolder(folderOf(files))).findings.map(({ node }) => node)).toEqual(['n5']);
    const regresses = (next) =>
      compareReports(reports[0], next).changes.some(({ effect }) => effect === 'regression');
    expect(reports.slice(3).map(regresses)).toEqual([false, true]);
  });

  it('is not swayed by noise, or by a fifth of the fleet being slow', async () => {
    const files = healthyNodes(50, 1);
    Object.values(files).forEach((report, at) =>
      setFigure(report.results[2], at < 10 ? 10 : 50 + 6 * Math.sin(at)),
    );
    const { findings } = await mergeFolder(folderOf(files));
    expect(findings.map(({ node }) => node).join()).toBe('n1,n2,n3,n4,n5,n6,n7,n8,n9,n10');
  });

  it('holds each kind of device to its own like', async () => {
    const fleet = await mergeAfter((_, files) => {
      const older = (files['old.json'] = sampleReport('old'));
      Object.assign(older.devices[0], { arch: 'sm_80', units: 108 });
      setFigure(older.results[2], 20);
    });
    expect(fleet).toMatchObject({
      findings: [{ status: 'warn', kind: 'rare-kind' }],
      groups: [{ devices: 10 }, { devices: 1 }],
    });
  });

  it('names both sides when two GPUs disagree, and the smaller of two nodes', async () => {
    const [a, b] = [sampleReport('a'), sampleReport('b')];
    setFigure(b.results[1], 'serial');
    expect(brief(await mergeFolder(folderOf({ a, b }))).join()).toMatch(
      /a\/0: policy is overlap.*b\/0: policy is serial/,
    );
    expect(brief(await mergeFolder(folderOf({ a, b: sampleReport('b', 2) }))).join()).toMatch(
      /^fail device-count a/,
    );
  });

  it('labels emulated devices, and among real ones never counts them healthy', async () => {
    const emulate = (report) => report.devices.forEach((one) => (one.emulated = true));
    const mixed = await mergeAfter(emulate);
    expect(mixed.groups[1]).toMatchObject({ device: expect.stringContaining('emulated'), healthy: 0 });
    expect(renderFleet(mixed)).toContain('FAIL: 4 of 5 nodes healthy');
    const all = await mergeAfter((n3, files) => [
      setFigure(n3.results[2], 1),
      Object.values(files).forEach(emulate),
    ]);
    expect(renderFleet(all)).toContain('PASS: 5 of 5 nodes healthy (emulated');
  });

  it('never passes a GPU on which nothing was checked', async () => {
    const idle = minimalReport('idle');
    idle.results[0].status = 'skip';
    expect(fleetExitStatus(await mergeFolder(folderOf({ idle })))).toBe(3);
    expect(fleetExitStatus(await mergeFolder(folderOf({ idle, ...healthyNodes(1) })))).toBe(1);
  });

  it('makes sense of bare measurements', async () => {
    const usual = (at) => ({ blocks: 8, mode: 'x', ms: 10 + at / 10, serial: `s${at}`, ids: [at] });
    const files = Object.fromEntries(
      [1, 2, 3, 4, 5].map((at) => [`${at}.json`, minimalReport(`n${at}`, usual(at))]),
    );
    Object.assign(files['2.json'].results[0].measurements, { blocks: 4, mode: 'y', ms: 30 });
    const { findings } = await mergeFolder(folderOf(files));
    expect(findings.map(({ node, kind }) => `${node} ${kind}`)).toEqual([
      'n2 capacity',
      'n2 policy',
      'n2 outlier',
    ]);
  });

  it('names bare measurements on which the fleet is split in half', async () => {
    const halves = [
      { blocks: 8, mode: 'x' },
      { blocks: 4, mode: 'y' },
    ];
    const files = [1, 2, 3, 4].map((at) => [`${at}.json`, minimalReport(`n${at}`, halves[at % 2])]);
    const { findings } = await mergeFolder(folderOf(Object.fromEntries(files)));
    const named = (wanted) => findings.filter(({ kind }) => kind === wanted).map(({ node }) => node);
    expect(named('capacity')).toEqual(['n1', 'n3']);
    expect(named('policy')).toEqual(['n1', 'n2', 'n3', 'n4']);
  });
});

describe('reading a folder', () => {
  const json = (host) => JSON.stringify(sampleReport(host), null, 2);

  it('takes reports however they were gathered, and lists what else is there', async () => {
    const folder = folderOf({
      'rack1/a/report.json': json('a'),
      'b.cluster': `Last login: today\n${json('b')}\n`,
      'C.JSON': Buffer.from(`\ufeff${json('c').replaceAll('\n', '\r\n')}`, 'utf16le'),
      '.hidden.json': 'x',
      'notes.txt': 'delivered on Monday',
      'sweep.json': sampleSweep(),
    });
    symlinkSync(folder, join(folder, 'loop'));
    const fleet = await mergeFolder(folder);
    expect(fleet.nodes.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
    expect(fleet).toMatchObject({ findings: [], ignored: ['notes.txt', 'sweep.json'] });
  });

  it('lists each node with no result or no readable file', async () => {
    const files = {
      a: json('a.example'),
      'b.json': json('b').slice(0, 200),
      c: '',
      'd.json': { schemaVersion: 2 },
    };
    const fleet = await mergeFolder(folderOf(files), { nodes: ['a', 'b', 'e'] });
    expect(brief(fleet)).toEqual([
      expect.stringMatching(/^error unreadable b\/: b.json is cut off/),
      'error unreadable c/: c is empty',
      expect.stringMatching(/^error unreadable d\/: d.json has schemaVersion 2, newer/),
      'error no-result e/: no result',
    ]);
    expect(fleetExitStatus(fleet)).toBe(1);
  });

  it('knows the nodes of every run that was gathered below it', async () => {
    const nodes = [{ name: 'a1' }, { name: 'a2', reason: 'the node is down' }];
    const fleet = await mergeFolder(
      folderOf({
        'rack1/_roster.json': { schemaVersion: 1, kind: 'roster', nodes },
        'rack1/a1.json': json('other-name'),
        'rack2/b1.json': json('b1'),
      }),
    );
    expect(fleet.nodes.map(({ name }) => name)).toEqual(['a1', 'a2', 'b1']);
    expect(brief(fleet)).toEqual(['error no-result a2/: no result: the node is down']);
  });

  it('counts a file that is named like the reports, or is compressed, as a node with no result', async () => {
    const folder = folderOf({
      'n1.out': json('n1'),
      'n1.err': '',
      'n2.out': '',
      'n10.out': 'ssh: connect to host n10 port 22: No route to host\n',
      'n4.json.gz': gzipSync(json('n4')),
    });
    const fleet = await mergeFolder(folder, { nodes: ['n1', 'n2', 'n4'] });
    expect(brief(fleet)).toEqual([
      'error unreadable n2/: n2.out is empty',
      'error unreadable n4/: n4.json.gz is compressed; unpack it first',
      expect.stringMatching(/^error unreadable n10.out\/: n10.out is not a report: it is not JSON/),
    ]);
    expect(fleet.ignored).toEqual(['n1.err']);
  });

  it('keeps both of two files from one host', async () => {
    const failed = sampleReport('a');
    failed.results[0].status = 'fail';
    const { nodes } = await mergeFolder(folderOf({ '1.json': failed, '2.json': sampleReport('a') }));
    expect(nodes).toMatchObject([
      { name: 'a (1.json)', status: 'fail' },
      { name: 'a (2.json)', status: 'warn' },
    ]);
  });

  it('refuses a folder with no reports', async () => {
    await expect(mergeFolder(folderOf())).rejects.toMatchObject({ code: 'no-reports' });
    await expect(mergeFolder(join(folderOf(), 'none'))).rejects.toMatchObject({ code: 'file-not-found' });
    const file = join(folderOf({ 'a.json': json('a') }), 'a.json');
    await expect(mergeFolder(file)).rejects.toThrow(`cannot read ${file}: not a directory`);
  });
});

describe('the merged report', () => {
  const slow = () => mergeAfter((n3) => setFigure(n3.results[5], 25));

  it.each(REPORT_FORMATS)('names the odd one in %s', async (format) => {
    expect(renderFleet(await slow(), format)).toMatch(/n3[^]*throughput is 25 GB\/s/);
  });

  it('follows its schema', async () => {
    const fleet = await slow();
    const path = join(folderOf({ 'fleet.json': fleet }), 'fleet.json');
    expect(await readFleetDocument(path)).toEqual({ type: 'fleet', document: fleet });
  });

  it('puts two failures before forty slow nodes, and gives each its own advice', async () => {
    const text = renderFleet(await mergeFolder(folderOf(fortySlowAndTwoBroken())));
    expect(/finding\n([^]*?)\n\n/.exec(text)[1].split('\n')).toEqual([
      expect.stringMatching(/fail +n98 +0 +occupancy.blocks +wrong on n98/),
      expect.stringMatching(/fail +n99 +0 +occupancy.blocks +wrong on n99/),
      expect.stringMatching(/fail +n\[1-40\] +oversub.staged +such as n40 GPU 0: throughput is 20 GB/),
    ]);
    expect(text).toMatch(/n98: Mend n98.\n.*n99: Mend n99./);
  });

  it('lists once what many nodes share', async () => {
    const fleet = await mergeAfter((_, files) => {
      for (const name of ['n1', 'n2', 'n4']) {
        for (const at of [0, 3])
          Object.assign(files[`${name}.json`].results[at], { status: 'fail', summary: 'wrong' });
      }
    });
    expect(renderFleet(fleet)).toMatch(/finding\n +fail +n\[1-2,4\] +0-1 +occupancy.blocks +wrong\n\n/);
  });
});

it('takes the worst run of a check that ran twice, as a comparison does', async () => {
  const fleet = await mergeAfter((n3) => n3.results.push({ ...n3.results[4], status: 'skip' }));
  expect(brief(fleet)).toEqual([]);
});

it('warns of a GPU in another mode than its like, and names the group by the usual one', async () => {
  const nodes = healthyNodes(3, 1);
  nodes['n1.json'].devices[0].modeNames = ['MPS'];
  for (const file of ['n2.json', 'n3.json']) nodes[file].devices[0].modeNames = [];
  const { findings, groups } = await mergeFolder(folderOf(nodes));
  expect(findings).toMatchObject([
    { node: 'n1', status: 'warn', message: 'mode is MPS; 2 of 3 like GPUs have default' },
  ]);
  expect(groups[0].device).not.toContain('MPS');
});
