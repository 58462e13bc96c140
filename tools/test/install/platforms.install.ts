import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { repository } from '../../build/packages.js';
import { toolchain } from '../../testing/toolchains.js';
import { checkOnEmulator, emptyProject, expectAllPassed } from './project.js';
import { nodes, Shell } from './shell.js';

const project = emptyProject();
const gpu = 'node_modules/@gpu/cli/bin/gpu.js';
beforeAll(() => project.run('npm', 'install', '--prefer-offline', '@gpu/cli'));

test("an install from a registry takes only this platform's native code", () => {
  const installed = readdirSync(join(project.folder, 'node_modules/@gpu'));
  expect(installed.filter((name) => name.startsWith('native-'))).toEqual(['native-linux-x64']);
});

test('an install without optional dependencies names the one that it lacks', async () => {
  const bare = emptyProject();
  await bare.run('npm', 'install', '--prefer-offline', '--omit=optional', '@gpu/cli');
  const { status, stderr } = await bare.attempt('node', gpu, 'devices', '--backend', 'emulator');
  expect(stderr).toContain('optional dependency @gpu/native-linux-x64');
  expect(status).toBe(3);
});

describe('on glibc 2.28', () => {
  const node = join(project.folder, 'old-node');

  // A Node that takes its loader and its C library from the old system, as do the processes that it forks.
  beforeAll(async () => {
    const libraries = toolchain('glibc-2.28', 'x86_64-conda-linux-gnu/sysroot/lib64')!;
    const patchelf = toolchain('glibc-2.28', 'bin/patchelf')!;
    copyFileSync(nodes[1].node, node);
    await project.run(patchelf, '--set-interpreter', join(libraries, 'ld-2.28.so'), node);
    await project.run(
      patchelf,
      '--force-rpath',
      '--set-rpath',
      `${libraries}:${dirname(nodes[1].node)}/../lib`,
      node,
    );
    expect(await project.run(node, '-p', 'process.report.getReport().header.glibcVersionRuntime')).toBe(
      '2.28\n',
    );
  });

  test('the addon, the emulator and the prebuilt kernels pass every check', async () => {
    expectAllPassed(await project.run(node, gpu, ...checkOnEmulator));
  });

  test('the injected library loads, with every symbol bound', async () => {
    const library = join(
      project.folder,
      'node_modules/@gpu/native-linux-x64/prebuilds/linux-x64/libgpu-inject.so',
    );
    const shell = new Shell(project.folder, { env: { LD_PRELOAD: library, LD_BIND_NOW: '1' } });
    expect(await shell.run(node, '-p', 'fs.readFileSync("/proc/self/maps", "utf8")')).toContain(library);
  });
});

describe.each([
  ['darwin', 'arm64'],
  ['linux', 'ppc64'],
])('where Node says that it is on %s-%s', (platform, arch) => {
  const disguise = join(project.folder, `${platform}.cjs`);
  writeFileSync(
    disguise,
    `Object.defineProperties(process, { platform: { value: '${platform}' }, arch: { value: '${arch}' } });`,
  );
  const shell = new Shell(project.folder, { env: { NODE_OPTIONS: `--require=${disguise}` } });

  test.each(['check', 'check --backend emulator', 'devices'])(
    'gpu %s names the platforms that work',
    async (command) => {
      const { status, stderr } = await shell.attempt('node', gpu, ...command.split(' '));
      expect(stderr).toContain(`${platform}-${arch}`);
      expect(stderr).toContain('Linux on x86-64 with glibc 2.28');
      expect(stderr).not.toMatch(/^\s+at /m);
      expect(status).toBe(3);
    },
  );

  test('gpu occupancy and @gpu/occupancy work', async () => {
    const library = join(repository, 'packages/occupancy/test/fixtures/libkernels.so');
    const occupancy = async (on: Shell, ...args: string[]) =>
      JSON.parse(await on.run('node', gpu, 'occupancy', ...args, '--format', 'json')).kernels;
    expect(await occupancy(shell, library)).toEqual(await occupancy(project, library));
    // 65,536 registers hold two blocks of 128 threads with 200 each.
    expect(
      await occupancy(shell, '--arch', 'sm_90', '--registers', '200', '--block-size', '128'),
    ).toMatchObject([{ blocksPerUnit: 2 }]);
    const script =
      'require("@gpu/occupancy").occupancy({ arch: "sm_90", registers: 200, blockSize: 128 }).blocksPerUnit';
    expect(await shell.run('node', '-p', script)).toBe('2\n');
  });

  test('a trace can be explained', async () => {
    const args = {
      device: 0,
      grid: [264, 1, 1],
      block: [128, 1, 1],
      'registers per thread': 200,
      'shared memory': 0,
    };
    const trace = {
      deviceProperties: [{ id: 0, computeMajor: 9, computeMinor: 0, numSms: 132, warpSize: 32 }],
      traceEvents: [{ ph: 'X', cat: 'kernel', name: 'scale', ts: 0, dur: 10, args }],
    };
    writeFileSync(join(project.folder, 'trace.json'), JSON.stringify(trace));
    expect(
      JSON.parse(await shell.run('node', gpu, 'profile', 'trace.json', '--format', 'json')).kernels,
    ).toMatchObject([{ blocksPerUnit: 2, rounds: 1 }]);
  });

  test('reports from elsewhere can be shown, compared and merged', async () => {
    const saved = `${platform}/node.json`;
    mkdirSync(join(project.folder, platform));
    await project.run('node', gpu, ...checkOnEmulator, '--only', 'coop.too-large', '--output', saved);
    expect(await shell.run('node', gpu, 'report', saved)).toContain('coop.too-large');
    for (const args of [
      ['compare', saved, saved],
      ['fleet', 'merge', platform],
    ]) {
      expect(JSON.parse(await shell.run('node', gpu, ...args, '--format', 'json'))).toMatchObject({
        schemaVersion: 1,
      });
    }
  });
});
