import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderReport } from '@gpu/report';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { gpu, gpuBin, startNode } from '../../../tools/testing/cli.js';
import { HOSTILE, sampleReport } from '../../../tools/testing/sample-documents.js';
import { program } from '../../../tools/testing/toolchains.js';
import { folderOf } from '../../fleet/test/report-folder.js';
import { buildMockDriver } from './mock-driver.js';
import { GPU_COMMAND, recipe } from './recipes.js';

const QUICK = ['check', '--only', 'oversub.preflight'];
const devices = (count) => ({ GPU_SDK_EMULATOR_DEVICES: String(count) });
const stored = (folder, name) => readFileSync(join(folder, name), 'utf8');
const shell = (script, env) =>
  spawnSync('sh', ['-c', `${GPU_COMMAND}\n${script}`], { env: { ...process.env, ...env }, encoding: 'utf8' });

describe('with a dead driver', () => {
  it('replaces the last pass, and a merge names the node', async () => {
    const cwd = folderOf();
    const args = [...QUICK, '--node-name', 'n7', '--expect-devices', '1', '--output', 'n7.json'];
    expect((await gpu(args, { cwd })).status).toBe(0);
    const dead = await gpu(args, { cwd, env: devices(0) });
    expect(dead).toMatchObject({ status: 3, stderr: expect.stringContaining('error [no-device]') });
    expect(JSON.parse(stored(cwd, 'n7.json'))).toMatchObject({
      host: { name: 'n7' },
      devices: [],
      results: [{ id: 'node.driver', device: null, status: 'error' }],
      verdict: { action: 'drain' },
    });
    const merged = await gpu(['fleet', 'merge', cwd]);
    expect(merged).toMatchObject({ status: 1, stdout: expect.stringMatching(/n7[^]*No usable GPU/) });
  });

  it.each([
    ['txt', /ERROR +node.driver/],
    ['md', /node\.driver/],
    ['html', /No usable GPU/],
    ['xml', /<error /],
    ['csv', /,node.driver,error,/],
    ['prom', /^gpu_check_exit_status{.*} 3$/m],
  ])('writes a .%s file', async (ending, content) => {
    const cwd = folderOf();
    expect((await gpu([...QUICK, '--output', `n.${ending}`], { cwd, env: devices(0) })).status).toBe(3);
    expect(stored(cwd, `n.${ending}`)).toMatch(content);
  });

  it('writes a report when it hangs as it starts, whatever ends the wait', async () => {
    const cwd = folderOf();
    const source = `#include <stdio.h>\n#include <unistd.h>
      extern "C" int cuInit() { fputs("starting", stderr); return sleep(100); }`;
    const link = [
      '-x',
      'none',
      '-Wl,--no-as-needed',
      buildMockDriver('cuda', cwd),
      '-o',
      join(cwd, 'hung.so'),
    ];
    execFileSync('c++', ['-shared', '-fPIC', '-x', 'c++', '-', ...link], { input: source });
    const env = { GPU_SDK_BACKEND: 'cuda', GPU_SDK_CUDA_LIBRARY: join(cwd, 'hung.so') };
    const start = (...flags) => startNode([gpuBin, ...QUICK, '--format', 'json', ...flags], { env });
    const outcome = async ({ finished }) => {
      const { status, stdout } = await finished;
      return [status, JSON.parse(stdout).verdict.action, JSON.parse(stdout).verdict.reason];
    };
    const ended = start();
    // As the command `timeout` does, this sends the signal twice.
    ended.child.stderr.once('data', () => ended.child.kill() && setTimeout(() => ended.child.kill(), 1));
    const runs = [start('--timeout', '1'), start('--deadline', '15'), start('--deadline', '6'), ended];
    expect(await Promise.all(runs.map(outcome))).toEqual([
      [3, 'drain', 'node.driver: The driver did not start within 1 s.'],
      [3, 'drain', 'node.driver: The driver did not start within 15 s.'],
      [4, 'recheck', 'node.driver: the deadline of 6 s left no time to finish it'],
      [130, 'recheck', 'node.driver: The search for devices was interrupted.'],
    ]);
  });
});

it('holds a node to a spec, also with --device, and refuses a bad one before it starts the driver', async () => {
  const cwd = folderOf({ 'good.yaml': 'count: 2', 'bad.yaml': 'count: 2\ncuont: 3' });
  const args = [...QUICK, '--device', '0', '--format', 'reason', '--spec'];
  expect((await gpu([...args, 'good.yaml'], { cwd, env: devices(2) })).status).toBe(0);
  const short = await gpu([...args, 'good.yaml'], { cwd });
  expect(short).toMatchObject({ status: 1, stdout: expect.stringMatching(/^drain: spec.count: .*\n$/) });
  const bad = await gpu([...args, 'bad.yaml'], { cwd, env: devices(0) });
  expect(bad).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('bad.yaml:2') });
});

it.each([
  [devices(8), 0, /^ok: 1 passed, 8 skipped on 8 GPUs/],
  [devices(7), 1, /^drain: node.devices: 7 devices visible, not 8/],
  [devices(0), 1, /^drain: node.driver: No usable GPU/],
  [{ GPU_SDK_BACKEND: 'metal' }, 2, /^$/],
])('with %j, the plugin for node-problem-detector exits %i', (env, status, line) => {
  const { pluginConfig, rules } = JSON.parse(recipe('  "plugin": "custom",'));
  const plugin = recipe(`# ${rules[0].path}`);
  const run = shell(plugin, env);
  expect(run).toMatchObject({ status, stdout: expect.stringMatching(line) });
  expect(Buffer.byteLength(run.stdout)).toBeLessThanOrEqual(pluginConfig.max_output_length);
  expect(Number(/--deadline (\d+)/.exec(plugin)[1])).toBeLessThan(parseInt(pluginConfig.timeout));
});

it.each([
  '/etc/slurm/gpu-epilog',
  '/etc/slurm/gpu-health',
  '/etc/cron.d/gpu-check',
  '/config/plugin/gpu-check',
])('lets a hang of every GPU reach its timeout in %s, after a driver that took 10 s to start', (name) => {
  const [, timeout, deadline] = /--timeout (\d+) --deadline (\d+)/.exec(recipe(`# ${name}`));
  // A check that runs alone gets half of the time that is left.
  expect((deadline - 10) / 2).toBeGreaterThanOrEqual(Number(timeout));
});

const [promtool, exporter] = [program('promtool'), program('prometheus-node-exporter')];

describe.skipIf(!promtool || !exporter)('Prometheus', () => {
  /** It has names that need escapes, a check that ran twice, and measurements that are no numbers. */
  function awkward() {
    const report = sampleReport(`a"b\\c\n${HOSTILE}`, 2);
    const measurements = { [HOSTILE]: 1, 'back\\': true, word: 'x', none: null, nan: NaN, big: 1e21 };
    report.results.push({
      ...report.results[0],
      status: 'fail',
      summary: `${HOSTILE}\ud800\\`,
      measurements,
    });
    return renderReport(report, 'prometheus');
  }

  it("takes the files by promtool's rules, and the node exporter serves several side by side", async () => {
    const folder = folderOf({ 'awkward.prom': awkward() });
    const cron = / root (.*)/.exec(recipe('# /etc/cron.d/gpu-check'))[1];
    expect(shell(cron.replace('/var/lib/prometheus/node-exporter', folder), devices(8)).status).toBe(0);
    const env = { GPU_SDK_EMULATOR_FAULT: 'wrong-unit' };
    await gpu(['check', '--only', 'health.units,coop.streams.least', '--output', join(folder, 'own.prom')], {
      env,
    });
    for (const name of ['awkward.prom', 'gpu.prom', 'own.prom']) {
      const linted = spawnSync(promtool, ['check', 'metrics'], {
        input: stored(folder, name),
        encoding: 'utf8',
      });
      expect(linted, name).toMatchObject({ status: 0, stderr: '' });
    }

    const flags = [
      '--collector.disable-defaults',
      '--collector.textfile',
      '--web.listen-address=127.0.0.1:0',
    ];
    const server = spawn(exporter, [...flags, `--collector.textfile.directory=${folder}`]);
    const ended = once(server, 'exit');
    onTestFinished(async () => {
      server.kill();
      await ended;
    });
    let log = '';
    server.stderr.on('data', (text) => (log += text));
    const [address] = await vi.waitUntil(() => /127\.0\.0\.1:[1-9]\d*/.exec(log), 30_000);
    const served = await (await fetch(`http://${address}/metrics`)).text();
    expect(served).toContain('\nnode_textfile_scrape_error 0\n');
    expect(served).toMatch(/^gpu_check_visible_devices{level="passive",.*} 8$/m);
    expect(served).toMatch(
      /^gpu_check_result_info{action="drain",check="health.units",gpu="0",.*status="fail"} 1$/m,
    );
    expect(served).toMatch(/^gpu_check_measurement_spread{check="coop.streams.least",.*name="twoOverOne"/m);
    // The exporter drops a series that stands twice, and only logs that.
    expect(served).toMatch(/^promhttp_metric_handler_errors_total{cause="gathering"} 0$/m);
    expect(log).not.toContain('level=error');
  });

  it("raises the manual's alerts", () => {
    const report = { ...sampleReport('n1'), level: 'quick', startedAt: '1970-01-01T00:00:00Z' };
    Object.assign(report.results[0], { status: 'fail', summary: 'wrong' });
    const input_series = [...renderReport(report, 'prometheus').matchAll(/^(gpu.*) (\S+)$/gm)].map(
      ([, series, value]) => ({ series, values: `${value}+0x40` }),
    );
    const unchecked = [
      ['verdict_info{node="n2",action="recheck",reason="GPU 0 was busy"}', '1+0x19 stale'],
      ['verdict_info{node="n2",action="recheck",reason="GPU 1 was busy"}', '_x20 1+0x20'],
      ['result_info{node="n3",level="passive",gpu="0",check="health.driver",status="skip"}', '1+0x40'],
    ];
    input_series.push(...unchecked.map(([series, values]) => ({ series: `gpu_check_${series}`, values })));
    const reason = 'GPU 0 (0000:10:00.0) occupancy.blocks: wrong';
    const labels = { node: 'n1', level: 'quick' };
    const unhealthy = {
      exp_labels: { ...labels, action: 'drain', reason },
      exp_annotations: { summary: `drain n1: ${reason}` },
    };
    const alert_rule_test = [
      { eval_time: '1m', alertname: 'GpuUnhealthy', exp_alerts: [unhealthy] },
      { eval_time: '1m', alertname: 'GpuCheckStale', exp_alerts: [] },
      { eval_time: '35m', alertname: 'GpuCheckStale', exp_alerts: [{ exp_labels: labels }] },
      { eval_time: '35m', alertname: 'GpuUnchecked', exp_alerts: [{ exp_labels: { node: 'n2' } }] },
      { eval_time: '35m', alertname: 'GpuDriverSilent', exp_alerts: [{ exp_labels: { node: 'n3' } }] },
    ];
    const cwd = folderOf({
      'rules.yml': recipe('# gpu-check.rules.yml'),
      'test.yml': { rule_files: ['rules.yml'], tests: [{ interval: '1m', input_series, alert_rule_test }] },
    });
    const { status, stdout, stderr } = spawnSync(promtool, ['test', 'rules', 'test.yml'], {
      cwd,
      encoding: 'utf8',
    });
    expect(status, stdout + stderr).toBe(0);
  });
});
