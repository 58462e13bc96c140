import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { modeNames } from '@gpu/hip-native';
import { specOf } from '@gpu/report/spec';
import { expect, it } from 'vitest';
import { gpu } from '../../../tools/testing/cli.js';
import { sampleReport, setFigure } from '../../../tools/testing/sample-documents.js';
import { folderOf, healthyNodes } from '../../fleet/test/report-folder.js';

it('writes a spec from a good node, by which a merge fails a delivery that is slow throughout', async () => {
  const good = folderOf(healthyNodes(3));
  const spec = join(folderOf(), 'site.yaml');
  expect((await gpu(['spec', join(good, 'n1.json'), '--tolerance', '20', '--output', spec])).status).toBe(0);
  expect((await gpu(['fleet', 'merge', good, '--spec', spec])).status).toBe(0);

  const files = healthyNodes(3);
  for (const { results } of Object.values(files)) for (const at of [2, 5]) setFigure(results[at], 39);
  expect(await gpu(['fleet', 'merge', folderOf(files), '--spec', spec])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /n\[1-3\] +0-1 +spec.floors +throughput is 39 GB\/s, under the floor of 40/,
    ),
  });

  expect((await gpu(['fleet', 'merge', good, '--spec', spec, '--output', spec])).status).toBe(2);
  writeFileSync(spec, readFileSync(spec, 'utf8').replace('floors:', 'floor:'));
  expect(await gpu(['fleet', 'merge', good, '--spec', spec])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/site.yaml:9:1: floor is an unknown key; did you mean floors\?/),
  });
}, 60_000);

it('takes the tolerance of a merge in percent', async () => {
  const files = healthyNodes(3);
  setFigure(files['n2.json'].results[2], 46);
  const status = async (percent) =>
    (await gpu(['fleet', 'merge', folderOf(files), '--tolerance', percent])).status;
  expect([await status('7'), await status('9')]).toEqual([1, 0]);
}, 60_000);

it.each(['exclusive-process', 'prohibited'])(
  'knows every mode that the binding names, with %s',
  (computeMode) => {
    const modes = {
      computeMode,
      mig: '1g.10gb',
      mps: true,
      watchdog: true,
      computePartition: 'CPX',
      memoryPartition: 'NPS4',
      cuMask: true,
    };
    const report = sampleReport();
    report.devices[0].modeNames = modeNames({ modes });
    expect(specOf([report]).mode.split(', ')).toHaveLength(7);
  },
);
