import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { gpu, gpuBin, startNode } from '../../../tools/testing/cli.js';
import { folderOf } from '../../fleet/test/report-folder.js';
import { hasSlurm, startSlurm } from './slurm-cluster.js';

describe.skipIf(!hasSlurm)('gpu fleet slurm, on a real Slurm', { timeout: 180_000 }, () => {
  let slurm;
  beforeAll(async () => (slurm = await startSlurm(['n1', 'n2', 'n3', 'n4'])), 120_000);
  afterEach(async () => {
    slurm.setProlog('');
    await slurm.drain();
  });
  afterAll(() => slurm?.stop());

  function fleet(nodes, folder, ...flags) {
    const check = ['--backend', 'emulator', '--only', 'occupancy.blocks'];
    const args = ['fleet', 'slurm', '--nodes', nodes, '--output-dir', folder, ...flags, '--', ...check];
    return startNode([gpuBin, ...args], { env: slurm.env });
  }

  async function occupy(node) {
    const id = slurm.run(
      'sbatch',
      '--parsable',
      `--nodelist=${node}`,
      '--output=/dev/null',
      '--wrap=sleep 170',
    );
    await slurm.until(() => slurm.jobs().includes(`${node} RUNNING`));
    return id.trim();
  }

  it('names the node with a fault and the one that is down, and later runs only that one', async () => {
    const folder = join(folderOf(), "it's 100%j");
    slurm.setProlog('[ $SLURMD_NODENAME = n2 ] && echo export GPU_SDK_EMULATOR_FAULT=overreport-occupancy');
    slurm.run('scontrol', 'update', 'nodename=n4', 'state=down', 'reason=no power');
    const first = await fleet('n[1-4]', folder, '--partition', 'gpu').finished;
    slurm.run('scontrol', 'update', 'nodename=n4', 'state=resume');
    expect(first.stdout).toMatch(/fail +n2 +0 +occupancy.blocks/);
    expect(first.stdout).toMatch(/error +n4 +no result: the node is down \(no power\)/);
    expect(first.stdout).toContain('FAIL: 2 of 4 nodes healthy, 1 with no result (emulated');
    expect(first.status).toBe(1);
    expect(await gpu(['fleet', 'merge', folder])).toMatchObject({ status: 1, stdout: first.stdout });

    const results = () =>
      ['n1', 'n2', 'n3'].map((node) => readFileSync(join(folder, `${node}.json`), 'utf8'));
    const before = results();
    expect(before.map((text) => JSON.parse(text).host.name)).toEqual(['n1', 'n2', 'n3']);
    expect((await fleet('n[1-4]', folder).finished).stdout).toContain('FAIL: 3 of 4 nodes healthy (');
    expect(results()).toEqual(before);
  });

  it('lets a busy node hold up no other, and on Ctrl-C cancels its own jobs only', async () => {
    const folder = folderOf();
    await occupy('n1');
    const run = fleet('n[1-2]', folder);
    await slurm.until(() => existsSync(join(folder, 'n2.json')));
    expect(slurm.jobs()).toContain('n1 PENDING');
    run.child.kill('SIGINT');
    expect((await run.finished).status).toBe(130);
    expect(slurm.jobs().filter((job) => job.startsWith('n1'))).toEqual(['n1 RUNNING']);
    expect((await gpu(['fleet', 'merge', folder])).stdout).toMatch(
      /n1 +no result: interrupted[^]*1 of 2 nodes healthy/,
    );
  });

  it('takes over the job of a run that was killed, and cancels it at the timeout', async () => {
    const folder = folderOf();
    await occupy('n3');
    const killed = fleet('n3', folder);
    await slurm.until(() => slurm.jobs().includes('n3 PENDING'));
    killed.child.kill('SIGKILL');
    const run = await fleet('n3', folder, '--timeout', '1').finished;
    expect(run.stdout).toContain('no result: timed out after 1 s while its job was PENDING');
    expect(run.status).toBe(1);
    expect(slurm.jobs()).toEqual(['n3 RUNNING']);
  });

  it("quotes a job that left no report, and names a node that Slurm doesn't know", async () => {
    const { stdout } = await fleet('n1,n9', folderOf(), '--bin', '/no/such/gpu').finished;
    expect(stdout).toMatch(/n1 +no result: job \d+ ended.*\/no\/such\/gpu: not found/);
    expect(stdout).toMatch(/n9 +no result: Slurm knows no such node/);
  });

  it('gets every GPU of a node, or as many as it asks for', async () => {
    const bin = join(folderOf({ gpu: '#!/bin/sh\necho "visible: $CUDA_VISIBLE_DEVICES."' }), 'gpu');
    chmodSync(bin, 0o755);
    const whole = fleet('n1', folderOf(), '--bin', bin);
    const part = fleet('n2', folderOf(), '--bin', bin, '--shared', '--gpus', '1');
    expect((await whole.finished).stdout).toContain('visible: 0,1.');
    expect((await part.finished).stdout).toContain('visible: 0.');
  });

  it.each([
    ['n1', ['--partition', 'none'], 'invalid partition'],
    ['x[1-2]', [], 'Slurm knows none of the nodes x[1-2]'],
  ])('exits 2 when Slurm can take no job for %s %j', async (nodes, flags, message) => {
    const run = await fleet(nodes, folderOf(), ...flags).finished;
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
