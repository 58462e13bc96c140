import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { sampleReport } from '../../../tools/testing/sample-documents.js';
import { planSlurm, runOnSlurm } from '../src/index.js';
import { deadDriver, folderOf } from './report-folder.js';

afterEach(() => vi.unstubAllEnvs());

function withStatuses(...statuses) {
  const report = sampleReport();
  statuses.forEach((status, at) => (report.results[at].status = status));
  return report;
}

const withoutUuid = (report) => ({ ...report, devices: [{ ...report.devices[0], uuid: undefined }] });

describe('the plan', () => {
  it('keeps a pass or a failure, and no result that says neither', async () => {
    const outputDir = folderOf({
      'warned.json': withStatuses('warn'),
      'failed.json': withStatuses('fail', 'inconclusive'),
      'hung.json': { ...withStatuses('error', 'inconclusive'), interrupted: true, deadlineMs: 2000 },
      'busy.json': withStatuses('inconclusive'),
      'idle.json': withStatuses('skip', 'skip', 'skip'),
      'dead.json': deadDriver(sampleReport()),
    });
    const { done } = await planSlurm({
      nodes: ['warned', 'failed', 'hung', 'busy', 'idle', 'dead'],
      outputDir,
    });
    expect(done).toEqual(['warned', 'failed', 'hung']);
  });

  it("gives a node Slurm's name, unless its command may be too old for that", async () => {
    const named = async (options) =>
      (await planSlurm({ nodes: ['a'], outputDir: folderOf(), ...options })).jobs[0].commandLine.includes(
        '--node-name a ',
      );
    expect([
      await named({ nameNodes: true }),
      await named({ checkArgs: ['--spec=s'] }),
      await named({}),
    ]).toEqual([true, true, false]);
  });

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
    [{ checkArgs: ['--node-name', 'x'] }, '--node-name cannot be passed'],
  ])('refuses %j', async (options, message) => {
    await expect(planSlurm({ nodes: ['a'], outputDir: folderOf(), ...options })).rejects.toThrow(message);
  });
});

/** The real Slurm is tested through the command line. These stand in for what is hard to make it do. */
describe('with stand-ins for Slurm', () => {
  function standIns(scripts, files) {
    const all = {
      sinfo: `printf 'a|idle|none\\nb|idle|none\\n'`,
      squeue: '',
      scancel: 'echo "$@" >> cancelled',
      ...scripts,
    };
    const outputDir = folderOf({ '.report': withoutUuid(sampleReport()), ...files });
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

  it.each([
    'QOSMaxSubmitJobPerUserLimit',
    'AssocMaxSubmitJobLimit',
    'MaxSubmitJobsPerAccount',
    'AssocGrpSubmitJobsLimit',
    'QOSGrpSubmitJobsLimit',
  ])('waits for room at the limit %s', async (limit) => {
    const full = `if [ -e a.json ] && mkdir .refused; then echo "sbatch: error: ${limit}" >&2; exit 1; fi`;
    const outputDir = standIns({ sbatch: `${full}\n${deliver}` });
    const { nodes } = await runOnSlurm({ nodes: ['a', 'b'], outputDir });
    expect(nodes).toMatchObject([{ status: 'pass' }, { status: 'pass' }]);
    expect(readdirSync(outputDir)).toContain('.refused');
  });

  it("waits while others' jobs fill the queue, says so, and at the timeout gives sbatch's words", async () => {
    const refuse = 'echo "sbatch: error: AssocGrpSubmitJobsLimit" >&2; exit 1';
    const outputDir = standIns({ sbatch: `if mkdir .refused; then ${refuse}; fi\n${deliver}` });
    const onProgress = vi.fn();
    expect((await runOnSlurm({ nodes: ['a'], outputDir, onProgress })).nodes).toMatchObject([
      { status: 'pass' },
    ]);
    expect(onProgress.mock.calls[0][0].heldBack).toContain('AssocGrpSubmitJobsLimit');
    await expect(
      runOnSlurm({ nodes: ['a'], outputDir: standIns({ sbatch: refuse }), timeoutMs: 0 }),
    ).rejects.toThrow('AssocGrpSubmitJobsLimit');
  });

  it('shows an inconclusive result, and replaces it in the next run', async () => {
    const outputDir = standIns(
      { sbatch: `if mkdir .first; then cp .busy a.json; echo 6; exit; fi\n${deliver}` },
      { '.busy': withStatuses('inconclusive') },
    );
    const status = async () => (await runOnSlurm({ nodes: ['a'], outputDir })).nodes[0].status;
    expect([await status(), await status()]).toEqual(['inconclusive', 'pass']);
  });

  it("does not take an earlier attempt's file for the result of a job that left none", async () => {
    const outputDir = standIns({ sbatch: 'echo 7' }, { 'a.json': withStatuses('inconclusive') });
    const { findings } = await runOnSlurm({ nodes: ['a'], outputDir, timeoutMs: 0 });
    expect(findings).toMatchObject([
      { status: 'error', message: expect.stringMatching(/last attempt.*no result: timed out/) },
      { status: 'inconclusive' },
    ]);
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
