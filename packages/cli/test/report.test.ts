import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gpu } from '../../../tools/testing/cli.js';
import {
  minimalReport,
  sampleReport,
  sampleSweep,
  setFigure,
} from '../../../tools/testing/sample-documents.js';
import { folderOf, healthyNodes } from '../../fleet/test/report-folder.js';

describe('gpu report', () => {
  it('renders a saved report in the format that the output is named for', async () => {
    const cwd = folderOf({ 'a.json': minimalReport() });
    expect(await gpu(['report', 'a.json', '--output', 'out/a.xml'], { cwd })).toMatchObject({
      status: 0,
      stdout: '',
    });
    expect(readFileSync(join(cwd, 'out/a.xml'), 'utf8')).toContain('<testcase name="occupancy.blocks"');
  });

  it.each([
    { kind: 'check-list', checks: [{ id: 'coop.grid.sync' }] },
    { kind: 'devices', devices: [] },
    { kind: 'oversub-plan', points: [] },
  ])('never writes a $kind, which judges nothing, as a JUnit file that passes', async (document) => {
    const input = JSON.stringify({ schemaVersion: 1, ...document });
    expect(await gpu(['report', '-', '--format', 'junit'], { input })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('has no verdict to write as junit'),
    });
  });

  it('reads a sweep from standard input', async () => {
    const { stdout } = await gpu(['report', '-', '--format', 'csv'], {
      input: JSON.stringify(sampleSweep()),
    });
    expect(stdout).toContain('measured,16,20,0.1,ok');
  });

  it.each([
    [{ ...minimalReport(), schemaVersion: 2 }, 'error [newer-schema]: a.json has schemaVersion 2'],
    [{ dependencies: {} }, 'error [not-a-report]: a.json is not a report'],
    [sampleSweep(), 'format must be one of text, json, junit, html, markdown, csv; got "trace"'],
  ])('exits 2 on what it cannot render, and says why (%#)', async (content, message) => {
    const run = await gpu(['report', 'a.json', '--format', 'trace'], {
      cwd: folderOf({ 'a.json': content }),
    });
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});

describe('gpu compare', () => {
  it('exits 1 on a regression past the tolerance, and its JSON renders again', async () => {
    const slower = sampleReport();
    setFigure(slower.results[2], 40);
    const cwd = folderOf({ old: sampleReport(), new: slower });
    const run = await gpu(['compare', 'old', 'new', '--format', 'json'], { cwd });
    expect(run.status).toBe(1);
    expect((await gpu(['report', '-'], { input: run.stdout })).stdout).toMatch(
      /-20%[^]*REGRESSION: 1 regression/,
    );
    expect((await gpu(['compare', 'old', 'new', '--tolerance', '25'], { cwd })).status).toBe(0);
  });

  it('compares two sweeps, but not a sweep with a report', async () => {
    const cwd = folderOf({ sweep: sampleSweep(), report: sampleReport() });
    expect((await gpu(['compare', 'sweep', 'sweep'], { cwd })).stdout).toContain('NO REGRESSION');
    const run = await gpu(['compare', 'sweep', 'report'], { cwd });
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('[incomparable]') });
  });

  it('finds no change between two runs on the emulator, and finds a fault', async () => {
    const cwd = folderOf();
    const check = (name, env) =>
      gpu(['check', '--only', 'occupancy,coop.too-large', '--output', `${name}.json`], { cwd, env });
    await Promise.all([
      check('a'),
      check('b'),
      check('c', { GPU_SDK_EMULATOR_FAULT: 'overreport-occupancy' }),
    ]);
    expect((await gpu(['compare', 'a.json', 'b.json'], { cwd })).stdout).toContain(
      'NO REGRESSION: no change',
    );
    const run = await gpu(['compare', 'a.json', 'c.json'], { cwd });
    expect(run).toMatchObject({ status: 1, stdout: expect.stringMatching(/occupancy.blocks +pass +fail/) });
  });
});

describe('gpu fleet', () => {
  it('merges a folder, also with its own earlier output in it', async () => {
    const cwd = folderOf(healthyNodes(3));
    expect((await gpu(['fleet', 'merge', '.', '--output', 'fleet.json'], { cwd })).status).toBe(0);
    expect((await gpu(['report', 'fleet.json'], { cwd })).stdout).toContain('PASS: 3 of 3 nodes healthy');
    const run = await gpu(['fleet', 'merge', '.', '--nodes', 'n[1-4]'], { cwd });
    expect(run).toMatchObject({ status: 1, stdout: expect.stringMatching(/n4 +no result[^]*3 of 4 nodes/) });
  });

  it('prints the jobs of a dry run, with no Slurm', async () => {
    const args = [
      'fleet',
      'slurm',
      '--nodes',
      'n[1-2]',
      '--output-dir',
      '.',
      '--dry-run',
      '--',
      '--only',
      'coop',
    ];
    const run = await gpu(args, { cwd: folderOf(healthyNodes(1)), env: { PATH: '' } });
    expect(run.status).toBe(0);
    expect(run.stdout).toMatch(
      /^sbatch .*--nodelist=n2 .* check --only coop --node-name n2 --format json --output \S+n2.json'\n$/,
    );
  });
});
