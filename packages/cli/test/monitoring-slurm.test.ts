import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { GPU_COMMAND, recipe } from './recipes.js';
import { hasSlurm, startSlurm } from './slurm-cluster.js';

describe.skipIf(!hasSlurm)("the manual's recipes, on a real Slurm", { timeout: 180_000 }, () => {
  let slurm, folder;
  const write = (name, text = '') => writeFileSync(join(folder, name), text, { mode: 0o755 });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const node = (format) => slurm.run('sinfo', '--noheader', `--format=${format}`).trim();

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'gpu-recipes-'));
    write('node');
    // Slurm runs these. Each sets up the emulated node and reads in the printed script, once for each time that a test asks.
    for (const name of ['gpu-epilog', 'gpu-health']) {
      write(`${name}.printed`, recipe(`# /etc/slurm/${name}`));
      const script = `#!/bin/sh
        cd ${folder}
        /bin/rm ${name}.wanted 2>/dev/null || exit 0
        export GPU_SDK_BACKEND=emulator GPU_SDK_EMULATOR_DEVICES=8 GPU_CHECK_DIR=${folder}/reports
        ${GPU_COMMAND}
        . ./cluster
        . ./node
        trap "echo '$CUDA_VISIBLE_DEVICES' >${name}.ended" EXIT
        . ./${name}.printed`;
      write(name, script);
    }
    const lines = recipe('# slurm.conf')
      .replaceAll('/etc/slurm', folder)
      .replace('Interval=120', 'Interval=1');
    slurm = await startSlurm(['n1'], { gpus: 8, cpus: 2, lines: `${lines}SelectTypeParameters=CR_CPU` });
    write('cluster', `export SLURM_CONF=${slurm.env.SLURM_CONF}`);
    // Another user's job keeps six of the GPUs throughout.
    submit('sleep 900', 6);
    await slurm.until(() => slurm.jobs()[0].endsWith('RUNNING'));
  }, 120_000);
  afterEach(() => {
    write('node');
    if (node('%T').startsWith('drain')) slurm.run('scontrol', 'update', 'nodename=n1', 'state=resume');
  });
  afterAll(async () => {
    await slurm?.drain();
    await slurm?.stop();
    rmSync(folder, { recursive: true, force: true });
  }, 120_000);

  function submit(command, gpus) {
    const flags = ['--parsable', '--output=/dev/null', `--gres=gpu:${gpus}`];
    return slurm.run('sbatch', ...flags, `--wrap=${command}`).trim();
  }

  async function once(script, cause = () => '') {
    rmSync(join(folder, `${script}.ended`), { force: true });
    write(`${script}.wanted`);
    const outcome = cause();
    await slurm.until(() => existsSync(join(folder, `${script}.ended`)) && slurm.jobs().length === 1);
    return outcome;
  }
  const jobOnTwoGpus = () => once('gpu-epilog', () => submit('true', 2));
  const healthCheck = () => once('gpu-health');

  it("checks only a job's own GPUs, and leaves a healthy node in service", async () => {
    // Had the epilog touched one of the other job's GPUs, this would show it.
    write('node', 'export GPU_SDK_EMULATOR_FAULT=crash@0,crash@1');
    await jobOnTwoGpus();
    expect(read('gpu-epilog.ended')).toBe('6,7\n');
    expect(JSON.parse(read('reports/last-job.json'))).toMatchObject({
      host: { name: 'n1' },
      devices: [{ index: 6 }, { index: 7 }],
      visibleDevices: 8,
      verdict: { status: 'pass' },
    });
    await healthCheck();
    expect(JSON.parse(read('reports/health.json'))).toMatchObject({ host: { name: 'n1' }, level: 'passive' });
    expect(node('%E')).toBe('none');
  });

  it('drains the node of a bad GPU at once, and then names the GPU and the check', async () => {
    write('node', 'export GPU_SDK_EMULATOR_FAULT=wrong-unit@7');
    const id = await jobOnTwoGpus();
    expect(node('%T %E')).toBe('draining Epilog error');
    expect(JSON.parse(read(`reports/failed-job-${id}.json`)).verdict.status).toBe('fail');
    await healthCheck();
    expect(node('%T %E')).toMatch(
      /^draining gpu check, drain: GPU 7 \(ffff:07:00.0\) health.units: wrong bits/,
    );

    slurm.run('scontrol', 'update', 'nodename=n1', 'state=resume');
    await healthCheck();
    expect(node('%E')).toBe('none');
  });

  it("keeps the epilog's reason while the controller does not answer", async () => {
    write('reports/epilog-reason', 'reset: GPU 3');
    write('node', 'sinfo() { return 1; }');
    await healthCheck();
    write('node');
    await healthCheck();
    expect(node('%E')).toBe('gpu check, reset: GPU 3');
  });

  it('names the GPU and the check at once, with the lines that call scontrol from the epilog', async () => {
    const printed = read('gpu-epilog.printed');
    onTestFinished(() => write('gpu-epilog.printed', printed));
    write(
      'gpu-epilog.printed',
      printed.replace('exit 1', (end) => recipe('# Before "exit 1":') + end),
    );
    write('node', 'export GPU_SDK_EMULATOR_FAULT=wrong-unit@7');
    await jobOnTwoGpus();
    expect(node('%T %E')).toMatch(/^draining gpu check, drain: GPU 7 \(ffff:07:00.0\) health.units: wrong/);
    expect(existsSync(join(folder, 'reports/epilog-reason'))).toBe(false);
  });

  it("drains a node that has lost a GPU or its driver, and keeps someone else's reason", async () => {
    write('node', 'export GPU_SDK_EMULATOR_DEVICES=7');
    await healthCheck();
    expect(node('%T %E')).toMatch(/^draining gpu check, drain: node.devices: 7 devices visible, not 8/);
    write('node', 'export GPU_SDK_EMULATOR_DEVICES=0');
    await healthCheck();
    expect(node('%E')).toMatch(/^gpu check, drain: node.driver: No usable GPU/);

    slurm.run('scontrol', 'update', 'nodename=n1', 'state=drain', 'reason=new fans');
    await healthCheck();
    expect(node('%E')).toBe('new fans');
  });
});
