import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { program, toolchain } from '../../testing/toolchains.js';
import { checkOnEmulator, emptyProject, expectAllPassed, release, tarballs } from './project.js';

const qemu = program('qemu-aarch64');
const system = toolchain('node-arm64');
const forArm = ['--prefer-offline', '--cpu=arm64'];
const gpu = 'node_modules/@gpu/cli/bin/gpu.js';

describe.runIf(qemu && system)('on arm64, under qemu', () => {
  // The kernel cannot start an arm64 program, so Node is told that this script is its executable, and forks that.
  const node = join(release.scratch, 'arm64-node');
  writeFileSync(`${node}.cjs`, `process.execPath = ${JSON.stringify(node)};`);
  // qemu's default processor signs pointers, which is slow to emulate.
  const command = `${qemu} -cpu neoverse-n1 -L ${system} ${system}/usr/bin/node --require ${node}.cjs`;
  writeFileSync(node, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });

  test('an install from a registry has no other native code, and passes every check', async () => {
    const project = emptyProject();
    await project.run('npm', 'install', ...forArm, '@gpu/cli');
    const installed = readdirSync(join(project.folder, 'node_modules/@gpu'));
    expect(installed.filter((name) => name.startsWith('native-'))).toEqual(['native-linux-arm64']);
    expectAllPassed(await project.run(node, gpu, ...checkOnEmulator));
  });

  test('the tarballs install in one command, and find a fault', async () => {
    const env = { GPU_SDK_EMULATOR_FAULT: 'wrong-unit' };
    const project = emptyProject({ registry: `${release.registry}nothing-here/`, env });
    await project.run('npm', 'install', ...forArm, ...tarballs);
    const { stdout } = await project.attempt(node, gpu, ...checkOnEmulator, '--only', 'health.units');
    expect(JSON.parse(stdout).results).toMatchObject([{ id: 'health.units', status: 'fail' }]);
  });

  test("each native library loads under glibc 2.28's loader", async () => {
    const project = emptyProject();
    await project.run('npm', 'install', ...forArm, `@gpu/inject`);
    const old = toolchain('glibc-2.28-arm64', 'aarch64-conda-linux-gnu/sysroot')!;
    const folder = join(project.folder, 'node_modules/@gpu/native-linux-arm64/prebuilds/linux-arm64');
    const libraries = readdirSync(folder).filter((name) => name.endsWith('.so'));
    expect(libraries).toContain('libgpu-inject.so');
    for (const library of libraries) {
      // In this mode the loader binds every symbol, and lists those that it does not find.
      const trace = ['LD_TRACE_LOADED_OBJECTS=1', 'LD_BIND_NOW=1', 'LD_WARN=1'].flatMap((set) => ['-E', set]);
      const loader = join(old, 'lib64/ld-2.28.so');
      const { stdout, stderr } = await project.attempt(
        qemu!,
        '-L',
        old,
        ...trace,
        loader,
        join(folder, library),
      );
      expect(stdout).toContain('libc.so.6 => /lib64/libc.so.6');
      expect(stdout + stderr).not.toMatch(/not found|undefined/);
    }
  });
});
