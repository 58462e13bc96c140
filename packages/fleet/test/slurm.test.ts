import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { sampleReport } from '../../../tools/testing/sample-documents.js';
import { planSlurm, runOnSlurm } from '../src/index.js';
import { folderOf } from './report-folder.js';

afterEach(() => vi.unstubAllEnvs());

describe('the plan', () => {
  it('has a job for each node without a whole result, and touches nothing', async () => {
    const files = {
      'a.json': sampleReport(),
      'b.json': '{\n"sch',
      'c.json': { ...sampleReport(), interrupted: true },
    };
    const outputDir = folderOf(files);
    const plan = await planSlurm({
      nodes: ['a', 'b', 'c', 'd'],
      outputDir,
      partition: 'p',
      account: 'x',
      gpus: 'h100:8',
    });
    expect(plan).toMatchObject({ done: ['a'], jobs: [{ node: 'b' }, { node: 'c' }, { node: 'd' }] });
    const wanted = ['--nodelist=b', '--exclusive', '--partition=p', '--account=x', '--gres=gpu:h100:8'];
    expect(plan.jobs[0].sbatchArgs).toEqual(expect.arrayContaining(wanted));
    expect(readdirSync(outputDir)).toEqual(Object.keys(files));
  });

  it('carries any argument through the two shells that read a printed command', async () => {
    const awkward = `a b'c"$HOME;\`echo x\``;
    const [{ commandLine }] = (
      await planSlurm({
        nodes: ['a'],
        outputDir: folderOf(),
        command: ['printf', '%s\\n'],
        checkArgs: [awkward],
      })
    ).jobs;
    const sbatch = 'sbatch() { for last; do :; done; sh -c "${last#--wrap=}"; }';
    expect(execFileSync('sh', ['-c', `${sbatch}; ${commandLine}`]).toString()).toContain(
      `check\n${awkward}\n`,
    );
  });

  it.each([
    [{ nodes: ['../a'] }, 'nodes must be'],
    [{ gpus: 'all' }, 'gpus must be'],
    [{ checkArgs: ['--format=html'] }, '--format=html cannot be passed'],
  ])('refuses %j', async (options, message) => {
    await expect(planSlurm({ nodes: ['a'], outputDir: folderOf(), ...options })).rejects.toThrow(message);
  });
});

/** The real Slurm is tested through the command line. These stand in for what is hard to make it do. */
describe('with stand-ins for Slurm', () => {
  function standIns(scripts) {
    const all = {
      sinfo: `printf 'a|idle|none\\nb|idle|none\\n'`,
      squeue: '',
      scancel: 'echo "$@" >> cancelled',
      ...scripts,
    };
    const outputDir = folderOf({ '.report': sampleReport() });
    const bin = folderOf(
      Object.fromEntries(
        Object.entries(all).map(([name, body]) => [name, `#!/bin/sh\ncd ${outputDir}\n${String(body)}\n`]),
      ),
    );
    for (const name of Object.keys(all)) chmodSync(join(bin, name), 0o755);
    vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
    return outputDir;
  }
  const deliver =
    'node=$(echo "$*" | sed "s/.*--nodelist=\\([a-z]*\\).*/\\1/"); cp .report $node.json; echo 7';

  it("waits for room when the site limits a user's jobs", async () => {
    const full =
      'if [ -e a.json ] && mkdir .refused; then echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1; fi';
    const outputDir = standIns({ sbatch: `${full}\n${deliver}` });
    const { nodes } = await runOnSlurm({ nodes: ['a', 'b'], outputDir });
    expect(nodes).toMatchObject([{ status: 'pass' }, { status: 'pass' }]);
    expect(readdirSync(outputDir)).toContain('.refused');
  });

  it('outlasts a controller that does not answer for a moment', async () => {
    const outputDir = standIns({
      sbatch: deliver,
      squeue: 'if [ -e a.json ] && mkdir .failed; then exit 1; fi',
    });
    expect((await runOnSlurm({ nodes: ['a'], outputDir })).nodes).toMatchObject([{ status: 'pass' }]);
    expect(readdirSync(outputDir)).toContain('.failed');
  });

  it('cancels the job of a node that goes down while it waits', async () => {
    const outputDir = standIns({
      sbatch: 'touch .queued; echo "7;cluster"',
      squeue: '[ ! -e .queued ] || echo "7|a|PENDING|Resources"',
      sinfo: '[ -e .queued ] && echo "a|drained*|bad fan" || echo "a|allocated|none"',
    });
    const { findings } = await runOnSlurm({ nodes: ['a'], outputDir });
    expect(findings).toMatchObject([{ message: 'no result: the node is drained (bad fan)' }]);
    expect(readFileSync(join(outputDir, 'cancelled'), 'utf8')).toBe('--quiet 7\n');
  });

  it('gives up on a node that stays silent, before Slurm calls it down', async () => {
    const outputDir = standIns({
      sbatch: '',
      squeue: 'echo "7|a|PENDING|None"',
      sinfo: 'echo "a|idle*|none"',
    });
    const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
    onTestFinished(() => clock.mockRestore());
    const { findings } = await runOnSlurm({
      nodes: ['a'],
      outputDir,
      onProgress: () => clock.mockReturnValue(30_000),
    });
    expect(findings).toMatchObject([{ message: 'no result: the node is idle (not responding)' }]);
  });

  it('says so when there is no Slurm', async () => {
    vi.stubEnv('PATH', folderOf());
    await expect(runOnSlurm({ nodes: ['a'], outputDir: folderOf() })).rejects.toMatchObject({
      code: 'slurm-missing',
    });
  });
});
