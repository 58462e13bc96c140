/** `--level passive` on a mock CUDA driver and a mock NVML. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { gpu } from '../../../tools/testing/cli.js';
import { buildMockNvml, NVML_ADDRESS, nvmlHeaders } from '../../health/test/mock-nvml.js';
import { buildMockDriver } from './mock-driver.js';

const folder = mkdtempSync(join(tmpdir(), 'gpu-passive-'));
afterAll(() => rmSync(folder, { recursive: true }));

describe.skipIf(!nvmlHeaders)('a passive check', () => {
  let node: NodeJS.ProcessEnv;
  beforeAll(() => {
    node = {
      GPU_SDK_BACKEND: 'cuda',
      GPU_SDK_CUDA_LIBRARY: buildMockDriver('cuda', folder),
      GPU_SDK_NVML_LIBRARY: buildMockNvml(folder),
      MOCK_devicePciBusId: NVML_ADDRESS,
      // The GPU is in exclusive-process mode and taken, so that any attempt at a context fails.
      MOCK_ATTRIBUTE_20: '3',
      MOCK_STATUS_contextRetain: '46',
    };
  });
  const passive = (env: object, ...flags: string[]) =>
    gpu(['check', '--level', 'passive', ...flags], { env: { ...node, ...env } });

  it.each([
    [{ MOCK_NVML_processes: '1' }, 0, /WARN +health.driver +it is in use by 1 process/],
    [{ MOCK_NVML_rowPending: '1' }, 1, /FAIL +health.driver +a remapping[^]*\naction +reset\n/],
    [{ GPU_SDK_NVML_LIBRARY: '/absent' }, 3, /skip +health.driver +not known/],
  ])('with %j makes no context, and exits %i', async (env, status, line) => {
    expect(await passive(env)).toMatchObject({ status, stdout: expect.stringMatching(line) });
  });

  it('finds no odd node by serial number, temperature or past errors, but does by a lost NVLink', async () => {
    const save = (name: string, env: object) =>
      passive(env, '--output', join(folder, 'nodes', `${name}.json`));
    const [a, b, c] = ['a', 'b', 'c'].map((name) => join(folder, 'nodes', `${name}.json`));
    const findings = async () => {
      const { stdout } = await gpu(['fleet', 'merge', join(folder, 'nodes'), '--format', 'json']);
      return JSON.parse(stdout).findings.filter(({ kind }) => kind !== 'duplicate');
    };
    await save('a', {});
    await save('b', { MOCK_NVML_serial: '2' });
    await save('c', { MOCK_NVML_serial: '3', MOCK_NVML_temperature: '80', MOCK_NVML_corrected: '9' });
    expect(await findings()).toEqual([]);
    expect((await gpu(['compare', a!, c!])).status).toBe(0);

    await save('b', { MOCK_NVML_nvlinks: '17' });
    expect(await findings()).toMatchObject([
      { status: 'fail', message: 'nvlinksUp is 17; 2 of 3 like GPUs have 18' },
      { status: 'warn' },
    ]);
    expect((await gpu(['compare', a!, b!])).status).toBe(1);
  });
});

it('says that --tolerance was of no use where no speeds are compared', async () => {
  const run = (id) => gpu(['check', '--only', id, '--tolerance', '5', '--scale', '0.1']);
  expect((await run('oversub.preflight')).stderr).toContain('--tolerance had no effect');
  expect(await run('health.bandwidth')).toMatchObject({ status: 0, stderr: '' });
});

it('says that --duration was of no use without a burn, and refuses what is no time', async () => {
  const unused = await gpu(['check', '--only', 'oversub.preflight', '--duration', '5']);
  expect(unused).toMatchObject({ status: 0, stderr: expect.stringContaining('--duration had no effect') });
  expect((await gpu(['check', '--level', 'burn', '--duration', '0'])).status).toBe(2);
});
