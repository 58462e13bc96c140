import { comparisonExitStatus, renderComparison } from '@gpu/report';
import { expect, it } from 'vitest';
import { sampleReport, setFigure } from '../../../tools/testing/sample-documents.js';
import { compareSaved } from '../src/index.js';
import { deadDriver, folderOf, healthyNodes, upgraded } from './report-folder.js';

const brief = ({ changes }) => changes.map((c) => `${c.effect}: ${c.where} ${c.what} ${c.old} > ${c.new}`);

function compareAfter(change) {
  const next = upgraded(healthyNodes(5));
  change(next['n3.json'], next);
  return compareSaved(folderOf(healthyNodes(5)), folderOf(next));
}

it('compares two folders node by node', async () => {
  const next = healthyNodes(5);
  for (const { devices } of Object.values(next)) for (const device of devices) device.driverVersion = '590.2';
  setFigure(next['n2.json'].results[5], 25);
  delete next['n5.json'];
  const { changes } = await compareSaved(folderOf(healthyNodes(5)), folderOf(next));
  expect(changes.map(({ effect, where, what }) => `${effect} ${where} ${what}`).sort()).toEqual([
    'change n[1-4] driver',
    'regression n2 GPU 1 oversub.staged throughput',
    'regression n5 report',
  ]);
});

it('puts the worst changes between two folders first', async () => {
  const next = healthyNodes(2);
  for (const device of next['n1.json'].devices) device.driverVersion = '999';
  next['n2.json'].results[4].status = 'fail';
  const { changes } = await compareSaved(folderOf(healthyNodes(2)), folderOf(next));
  expect(changes.map(({ effect }) => effect)).toEqual(['regression', 'change', 'change']);
});

it('refuses to compare with a folder of which nothing can be read', async () => {
  const newer = folderOf({ 'n1.json': { schemaVersion: 2 } });
  await expect(compareSaved(newer, folderOf(healthyNodes(1)))).rejects.toMatchObject({
    code: 'no-reports',
    message: expect.stringContaining('n1.json has schemaVersion 2, newer'),
  });
});

it('names the node that missed the upgrade', async () => {
  const comparison = await compareAfter((n3) => n3.devices.forEach((one) => (one.driverVersion = '580.1')));
  expect(brief(comparison)).toEqual([
    'change: n[1-2,4-5] driver 580.1 > 590.2',
    'change: n3 driver 580.1 > 580.1',
  ]);
  expect(renderComparison(comparison)).toMatch(
    /not upgraded +n3\n[^]*n3 +driver is still 580.1 \(missed the upgrade: 4 of 5 nodes now have 590.2\)/,
  );
});

it('names the node that kept its kernel, and none while most have yet to move', async () => {
  const behind = async (count) => {
    const { changes } = await compareAfter((_, all) => {
      for (const { host } of Object.values(all).slice(0, count)) host.kernel = '6.9';
    });
    return changes.filter((change) => change.old === change.new).map(({ where }) => where);
  };
  expect([await behind(4), await behind(2)]).toEqual([['n5'], []]);
});

/** The nodes that are named as left behind, where each node is its model, its old driver and its new one. */
async function behindAmong(...nodes) {
  const side = (at, startedAt) => {
    const files = healthyNodes(nodes.length, 1);
    Object.values(files).forEach((report, node) => {
      report.startedAt = startedAt;
      const words = nodes[node].split(' ');
      Object.assign(report.devices[0], { name: words[0], driverVersion: words[at] });
    });
    return folderOf(files);
  };
  const text = renderComparison(
    await compareSaved(side(1, '2026-01-01T00:00:00Z'), side(2, '2026-01-02T00:00:00Z')),
  );
  return /not upgraded +(.*)/.exec(text)?.[1];
}

it.each([
  ['one of two', 'n2', ['A 570 580', 'A 570 570']],
  ['none that is ahead', undefined, ['A 570 580', 'A 570 580', 'A 590 590']],
  ['one that was not taken back', 'n3', ['A 580 570', 'A 580 570', 'A 580 580']],
  [
    'one of a model that was upgraded alone',
    'n3',
    ['A 570 580', 'A 570 580', 'A 570 570', 'B 570 570', 'B 570 570'],
  ],
])('names as not upgraded %s', async (_, expected, nodes) => {
  expect(await behindAmong(...nodes)).toBe(expected);
});

it('puts failures before the checks that a node lacks, and gives those one row', async () => {
  const comparison = await compareAfter((n3, all) => {
    n3.results = [];
    for (const file of ['n1.json', 'n2.json']) all[file].results[0].status = 'fail';
  });
  expect(renderComparison(comparison)).toMatch(
    /change\n +regression +n\[1-2\] .*\n +regression +n3 .*2 more like it\)\n\n/,
  );
});

it('is inconclusive about a node whose new file is its old one', async () => {
  const comparison = await compareAfter((n3) => Object.assign(n3, sampleReport('n3', 2)));
  expect(comparison.changes[0]).toMatchObject({ where: 'n3', detail: 'the node was not checked again' });
  expect(comparisonExitStatus(comparison)).toBe(4);
});

it('takes a dead driver as one regression, also on a node that is new', async () => {
  const comparison = await compareAfter((n3, all) => {
    deadDriver(n3);
    all['n6.json'] = deadDriver(sampleReport('n6'));
  });
  expect(brief(comparison).slice(0, -1)).toEqual([
    'regression: n3 node.driver not run > error',
    'regression: n6 report absent > failing',
  ]);
  expect(renderComparison(comparison)).toMatch(/regressed +n\[3,6\][^]*n3: Reload the driver/);
});
