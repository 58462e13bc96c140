import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { repository } from '../../build/packages.js';
import { toolchain, toolchainsRoot } from '../../testing/toolchains.js';
import { checkOnEmulator, expectAllPassed, release } from './project.js';
import { Shell } from './shell.js';

const name = `gpu-sdk-${release.version}-linux-x64`;
const archive = join(release.archives, `${name}.tar.gz`);
// Another user must be able to reach it, so it is not in the release's own folder.
const top = mkdtempSync(join(tmpdir(), 'gpu-archive-'));
const tools = new Shell(mkdtempSync(join(release.scratch, 'archive-')), { compilers: true });
const root = join(top, 'with a space', name);
const gpu = join(top, 'gpu');
const writable = join(top, 'writable');
const files = () =>
  readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) =>
    statSync(join(root, file)).isFile(),
  );

/** Runs a program with no environment at all. Root could write anywhere, so it becomes a user who has no account. */
function onBareNode(command: string, ...args: string[]): string {
  const user = process.getuid!() === 0 && { uid: 54321, gid: 54321 };
  const { status, stdout, stderr } = spawnSync(command, args, {
    env: {},
    cwd: '/',
    encoding: 'utf8',
    ...user,
  });
  expect(status, stderr + stdout).toBe(0);
  return stdout;
}

beforeAll(async () => {
  for (const folder of [join(root, '..'), writable]) mkdirSync(folder);
  chmodSync(top, 0o755);
  chmodSync(writable, 0o777);
  await tools.run('tar', '-xf', archive, '-C', join(root, '..'));
  await tools.run('chmod', '-R', 'a-w', root);
  symlinkSync(`with a space/${name}/bin/gpu`, join(top, 'relative-link'));
  symlinkSync(join(top, 'relative-link'), gpu);
});

afterAll(async () => {
  await tools.run('chmod', '-R', 'u+w', top);
  rmSync(top, { recursive: true });
});

test('passes every check through a link, from a read-only folder, with no HOME and no PATH', () => {
  expect(onBareNode(gpu, '--version')).toBe(`${release.version}\n`);
  expectAllPassed(onBareNode(gpu, ...checkOnEmulator));
});

test("loads a site's own checks", () => {
  const file = join(top, 'site.mjs');
  copyFileSync(join(repository, 'packages/check/examples/free-memory.ts'), file);
  const { results } = JSON.parse(onBareNode(gpu, ...checkOnEmulator, '--load', file, '--only', 'site'));
  expect(results).toMatchObject([{ id: 'site.free-memory', status: 'pass' }]);
});

test('gpu fleet slurm submits jobs that run from the archive', () => {
  const check = ['--backend', 'emulator', '--only', 'coop.too-large'];
  const slurm = ['fleet', 'slurm', '--nodes', 'node1', '--output-dir', writable, '--dry-run'];
  const runsItsJob = 'sbatch() { for word; do case $word in --wrap=*) eval "${word#--wrap=}";; esac; done; }';
  onBareNode('/bin/sh', '-c', `${runsItsJob}\n${onBareNode(gpu, ...slurm, '--', ...check)}`);
  const { results } = JSON.parse(readFileSync(join(writable, 'node1.json'), 'utf8'));
  expect(results).toMatchObject([{ id: 'coop.too-large', status: 'pass' }]);
});

test('takes only glibc from the machine, and passes every check on version 2.28', async () => {
  await tools.run('tar', '-xf', archive, '--strip-components=1');
  const libraries = toolchain('glibc-2.28', 'x86_64-conda-linux-gnu/sysroot/lib64')!;
  const patchelf = toolchain('glibc-2.28', 'bin/patchelf')!;
  const node = 'lib/node/bin/node';
  const own = (await tools.run(patchelf, '--print-rpath', node)).trim();
  await tools.run(patchelf, '--set-interpreter', join(libraries, 'ld-2.28.so'), node);
  await tools.run(patchelf, '--force-rpath', '--set-rpath', `${own}:${libraries}`, node);
  const { header, sharedObjects } = JSON.parse(
    await tools.run(`./${node}`, '-p', 'JSON.stringify(process.report.getReport())'),
  ) as { header: { glibcVersionRuntime: string }; sharedObjects: string[] };
  expect(header.glibcVersionRuntime).toBe('2.28');
  const fromMachine = sharedObjects.filter((path) => !path.startsWith(tools.folder));
  expect(fromMachine.map((path) => basename(path)).join(' ')).toMatch(
    /^((linux-vdso|libc|libm|libdl|libpthread|librt|ld-2\.28)\.so\S* ?)+$/,
  );
  expectAllPassed(await new Shell(tools.folder).run('bin/gpu', ...checkOnEmulator));
});

test('belongs to root, and nobody else may change it', async () => {
  const entries = (await tools.run('tar', '-tvf', archive)).trimEnd().split('\n');
  expect(entries.filter((line) => !/^[-dh]r..r-.r-. 0\/0 /.test(line))).toEqual([]);
});

test('names no folder of this machine, and has nothing for another platform', () => {
  const folders = [release.scratch, repository, toolchainsRoot, 'gpu-release-'];
  const namesOne = (file: string) => {
    const content = readFileSync(join(root, file));
    return folders.some((folder) => content.includes(folder));
  };
  expect(files().filter((file) => namesOne(file) || file.includes('arm64'))).toEqual([]);
});

test('carries the licences of the command, of its libraries, and of Node and its libraries', () => {
  const read = (file: string) => readFileSync(join(root, file), 'utf8');
  expect(read('LICENSE')).toContain('MIT License');
  expect(read('licences/nodejs/LICENSE')).toContain('Node.js is licensed for use as follows');
  expect(read('licences/openssl/LICENSE.txt')).toContain('Apache License');
  expect(read('licences/libstdcxx/COPYING')).toContain('GNU GENERAL PUBLIC LICENSE');
  expect(read('licences/libstdcxx/RUNTIME.LIBRARY.EXCEPTION')).toContain('GCC RUNTIME LIBRARY EXCEPTION');
  expect(read('licences/libstdcxx/recipe/meta.yaml')).toMatch(/gcc-[\d.]+\.tar/);
  expect(read('README.txt')).toMatch(/^ {2}icu \d.*: MIT$/m);

  const libraries = files().flatMap(
    (file) => /^.*node_modules\/(?!@gpu\/)(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  expect(libraries).not.toEqual([]);
  // A library under other terms than these may ask for more than to be passed on whole.
  const terms = [...new Set(libraries)].map((folder) => JSON.parse(read(`${folder}/package.json`)).license);
  expect(terms.filter((licence) => !/MIT|ISC|BSD-[23]-Clause/.test(licence))).toEqual([]);
  expect(read('lib/gpu/node_modules/ajv/LICENSE')).toContain('MIT License');
  const addon = 'lib/gpu/node_modules/@gpu/hip-native/prebuilds/linux-x64';
  expect(existsSync(join(root, addon, 'LICENSE-node-addon-api'))).toBe(true);
});
