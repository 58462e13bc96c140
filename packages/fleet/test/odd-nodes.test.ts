import { describe, expect, it } from 'vitest';
import { sampleReport, setFigure } from '../../../tools/testing/sample-documents.js';
import { fleetExitStatus, mergeFolder, renderFleet } from '../src/index.js';
import { brief, deadDriver, folderOf, healthyNodes } from './report-folder.js';

const nic = () => ({
  id: 'site.nic',
  device: null,
  status: 'pass',
  summary: 'up',
  measurements: {
    ports: { value: 8, kind: 'capacity' },
    speed: { value: 400, unit: 'Gb/s', kind: 'performance', better: 'higher' },
  },
});

/** Merges five nodes of two GPUs, each with a result about the node, after a change to n3. */
function mergeAfter(change, options) {
  const files = healthyNodes(5);
  for (const { results } of Object.values(files)) results.push(nic());
  change(files['n3.json'], Object.values(files));
  return mergeFolder(folderOf(files), options);
}

const devices = (change) => (report) => report.devices.forEach((device) => Object.assign(device, change));
const onOthers = (change) => (n3, all) => all.filter((report) => report !== n3).forEach(change);
const added = (id, status) => (report) => report.results.push({ ...nic(), id, status, measurements: {} });

describe('what sets a node apart', () => {
  it.each([
    ['fail capacity n3/: ports is 7; 4 of 5 like nodes have 8', 1, (n3) => setFigure(n3.results[6], 7)],
    [
      'fail outlier n3/: speed is 100 Gb/s, 75% below the 400 ± 0 Gb/s of 5 like nodes',
      1,
      (n3) => (n3.results[6].measurements.speed.value = 100),
    ],
    ['fail unchecked n3/: not run; 4 of 5 like nodes pass it', 1, (n3) => n3.results.pop()],
    ['fail unchecked n3/: skipped; 4 of 5 like nodes pass it', 1, (n3) => (n3.results[6].status = 'skip')],
    [
      'inconclusive unchecked n3/: not run because of --skip; 4 of 5 like nodes pass it',
      4,
      (n3) => Object.assign(n3, { skip: ['site'], results: n3.results.slice(0, -1) }),
    ],
    [
      'warn unchecked n3/: not run without --expect-devices; 4 of 5 like nodes pass it',
      0,
      onOthers(added('node.devices', 'pass')),
    ],
    [
      'warn rare-kind n3/: has 2 GPUs of a rare kind, Sample GPU PCIe; 4 of 5 nodes have Sample GPU',
      0,
      devices({ name: 'Sample GPU PCIe', units: 114 }),
    ],
    [
      'warn rare-kind n3/: has 2 GPUs of a rare kind, Sample GPU MIG 1g.10gb; 4 of 5 nodes have Sample GPU',
      0,
      devices({ name: 'Sample GPU MIG 1g.10gb', units: 16, modeNames: ['MIG 1g.10gb'] }),
    ],
    [
      'inconclusive age n3/: its report is of 2024-01-02, 731 days older than is usual here',
      4,
      (n3) => (n3.startedAt = '2024-01-02T03:04:05.678Z'),
    ],
    [
      'warn age n3/: its report is of 2025-12-20, 13 days older than is usual here',
      0,
      (n3) => (n3.startedAt = '2025-12-20T00:00:00Z'),
    ],
    [
      'warn age n3/: its report is of 2028-01-02, 730 days newer than is usual here',
      0,
      (n3) => (n3.startedAt = '2028-01-02T04:00:00Z'),
    ],
    ['warn version n3/: kernel is 5.15; 4 of 5 like nodes have 6.8.0', 0, (n3) => (n3.host.kernel = '5.15')],
    [
      'warn version n3/: tool is gpu 0.0.9; 4 of 5 like nodes have gpu 0.1.0',
      0,
      (n3) => (n3.tool.version = '0.0.9'),
    ],
    ['error verdict n3/: the driver did not start', 1, (n3) => deadDriver(n3)],
    ['inconclusive verdict n3/: the driver did not start', 4, (n3) => deadDriver(n3, 'inconclusive')],
    [
      'inconclusive verdict n3/: up',
      4,
      (n3) => {
        Object.assign(n3, { interrupted: true, deadlineMs: 2000 });
        n3.results[6].status = 'inconclusive';
      },
    ],
    [
      'error no-result n3/: its check was stopped before the end',
      1,
      (n3) => Object.assign(n3, { interrupted: true, deadlineMs: 60_000 }),
    ],
  ])('%s', async (finding, status, change) => {
    const fleet = await mergeAfter(change);
    expect(brief(fleet)).toEqual([finding]);
    expect(fleetExitStatus(fleet)).toBe(status);
  });

  it('does not take a GPU that --device left out for a lost one, nor its links', async () => {
    const fleet = await mergeAfter((n3, all) => {
      for (const { results } of all) for (const at of [0, 3]) results[at].id = 'health.links';
      Object.assign(n3, { visibleDevices: 2, results: n3.results.filter(({ device }) => device !== 1) });
      n3.results[0].status = 'skip';
      n3.devices.pop();
    });
    expect(brief(fleet)).toEqual([
      'inconclusive unchecked n3/: only 1 of its 2 GPUs checked, because of --device',
    ]);
  });

  it('only warns of --device where most nodes were checked so', async () => {
    const fleet = await mergeAfter((_, all) => all.forEach((report) => (report.visibleDevices = 8)));
    expect(fleet.nodes.map(({ status }) => status)).toEqual(Array(5).fill('warn'));
  });

  it('gives one row to a node that lacks many checks, after a dead driver', async () => {
    const fleet = await mergeAfter((n3, [n1]) => {
      n1.results = n1.results.filter(({ id }) => id === 'occupancy.blocks');
      deadDriver(n3);
    });
    expect(renderFleet(fleet)).toMatch(
      /finding\n +error +n3 .*\n +fail +n1 .* not run; .*2 more like it\)\n\n/,
    );
  });

  it('gives one row and one piece of advice to the checks that a deadline cut off', async () => {
    const cutOff = { status: 'inconclusive', summary: 'no time', advice: 'Allow more.' };
    const text = renderFleet(
      await mergeAfter((n3) => n3.results.slice(0, 6).forEach((one) => Object.assign(one, cutOff))),
    );
    expect(text.match(/.*(no time|Allow more).*/g)).toEqual([
      expect.stringMatching(/n3 +0-1 +occupancy.blocks and 2 more checks: no time$/),
      '  several checks  n3: Allow more.',
    ]);
  });

  it('trusts neither of two nodes with the same UUID', async () => {
    const fleet = await mergeAfter((n3, [n1]) => (n3.devices[0].uuid = n1.devices[1].uuid));
    expect(brief(fleet)).toEqual([
      'inconclusive duplicate n1/1: its UUID is in the reports of n[1,3]',
      'inconclusive duplicate n3/0: its UUID is in the reports of n[1,3]',
    ]);
  });

  it.each([
    ['are all old', (report) => (report.startedAt = '2001-01-01T00:00:00Z')],
    ['have no UUID', (report) => (report.devices[0].uuid = 'GPU-XX')],
    ['repeat a UUID within each node', devices({ uuid: 'GPU-1' })],
    [
      'are emulated',
      (report) =>
        report.devices.forEach((one) => Object.assign(one, { emulated: true, uuid: `${one.index + 1}` })),
    ],
  ])('finds nothing in reports that %s', async (_, change) => {
    expect(brief(await mergeAfter((_, all) => all.forEach(change)))).toEqual([]);
  });

  it('says when the reports were made', async () => {
    expect(renderFleet(await mergeAfter(() => {}))).toContain('checked  2026-01-02 03:04:05 UTC\n');
  });

  it('does not miss the warning that only MIG nodes have', async () => {
    const { nodes } = await mergeAfter(onOthers(added('node.mig', 'warn')));
    expect(nodes[2].status).toBe('pass');
  });

  it('takes a kind that a tenth of the nodes have as usual', async () => {
    const rare = async (count) => {
      const files = healthyNodes(40, 1);
      Object.values(files)
        .slice(0, count)
        .forEach(devices({ name: 'Other GPU' }));
      return (await mergeFolder(folderOf(files))).findings.length;
    };
    expect([await rare(3), await rare(4)]).toEqual([3, 0]);
  });

  it('lets a speed differ by the tolerance', async () => {
    const found = async (speed, tolerance) =>
      (await mergeAfter((n3) => setFigure(n3.results[2], speed), { tolerance })).findings.length;
    expect([await found(47), await found(47, 0.05), await found(40), await found(40, 0.25)]).toEqual([
      0, 1, 1, 0,
    ]);
  });
});

describe('with a spec', () => {
  it('fails a delivery that is bad throughout', async () => {
    const spec = { count: 8, maxAge: '1d', floors: { 'oversub.staged': { throughput: 60 } } };
    const fleet = await mergeAfter(() => {}, { spec });
    expect(renderFleet(fleet)).toMatch(
      /fail +n\[1-5\] +spec.count +it has 2 GPUs.*\n.*n\[1-5\] +spec.age .*\n.*n\[1-5\] +0-1 +spec.floors[^]*FAIL: 0 of 5/,
    );
  });

  it('does not hold the kinds that it accepts to each other', async () => {
    const mixed = (n3, [n1]) => [Object.assign(n3, sampleReport('n3')), devices({ name: 'Other GPU' })(n1)];
    const kinds = [
      { hosts: 'n3', count: 1 },
      { model: 'Sample GPU', count: 2 },
      { model: 'Other GPU', count: 2 },
    ];
    expect(brief(await mergeAfter(mixed, { spec: { kinds } }))).toEqual([]);
    const { findings } = await mergeAfter(mixed, { spec: { driver: '580' } });
    expect(findings.map(({ kind }) => kind)).toEqual(['device-count', 'unchecked', 'rare-kind']);
  });

  it('finds nothing in a kind of which the spec asks less, or another mode', async () => {
    const kinds = [
      { hosts: 'n3', units: 1 },
      { hosts: 'n1', mode: 'MPS' },
      { driver: '580', units: 1 },
    ];
    const modes = (_, all) =>
      all.forEach((report, at) => devices({ modeNames: at === 0 ? ['MPS'] : [] })(report));
    expect(brief(await mergeAfter(modes, { spec: { kinds } }))).toEqual([]);
  });

  it('replaces the spec that a node was checked with', async () => {
    const change = added('spec.count', 'fail');
    expect(fleetExitStatus(await mergeAfter(change))).toBe(1);
    expect(fleetExitStatus(await mergeAfter(change, { spec: { count: 2 } }))).toBe(0);
  });

  it('still says that nothing was checked', async () => {
    const idle = (_, all) => all.forEach(({ results }) => results.forEach((one) => (one.status = 'skip')));
    expect(fleetExitStatus(await mergeAfter(idle, { spec: { count: 2, units: 1 } }))).toBe(3);
  });
});
