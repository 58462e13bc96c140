import { execFileSync, spawnSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { entriesOf, readPackages, repository } from '../build/packages.js';

const home = mkdtempSync(join(tmpdir(), 'gpu-clone-'));
afterAll(() => rmSync(home, { recursive: true }));

// `npm start` writes the declarations, and `npm test` does not.
beforeAll(() => void execFileSync('npm', ['run', '--silent', 'build:types'], { cwd: repository }), 300_000);

function project(name: string) {
  const folder = join(home, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  return folder;
}

function strictTsc(cwd: string, ...files: string[]) {
  const flags =
    '--noEmit --strict --exactOptionalPropertyTypes --module node16 --target es2022 --lib es2022'.split(' ');
  const tsc = join(repository, 'node_modules/typescript/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags, ...files], {
    cwd,
    encoding: 'utf8',
  });
  return { status, stdout };
}

it("follows the manual's recipe for linking to a clone, and then passes strict tsc", () => {
  const manual = readFileSync(join(repository, 'docs/binding.md'), 'utf8');
  const recipe = /^```sh\n(npm install ~\/gpu-sdk\/[^]*?)^```/m.exec(manual)![1]!;
  const cwd = project('recipe');
  symlinkSync(repository, join(home, 'gpu-sdk'));
  copyFileSync(join(repository, 'packages/hip-native/examples/scale.ts'), join(cwd, 'kernel.mts'));
  // The shell alone gets the other home, to expand `~`. npm keeps the user's settings and cache.
  const script = `npm() { HOME=$USER_HOME command npm "$@"; }; npx() { HOME=$USER_HOME command npx "$@"; }\n${recipe}`;
  const env = {
    ...process.env,
    HOME: home,
    USER_HOME: process.env.HOME,
    npm_config_local_prefix: undefined,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
  };
  expect(execFileSync('bash', ['-ec', script], { cwd, env, encoding: 'utf8', stdio: 'pipe' })).toContain(
    'Float32Array',
  );
  expect(strictTsc(cwd, 'kernel.mts')).toEqual({ status: 0, stdout: '' });
}, 300_000);

it('gives every entry its types, by import and by require', () => {
  const cwd = project('all');
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(join(repository, 'packages'), join(cwd, 'node_modules/@gpu'));
  const imports = readPackages(repository)
    .flatMap(entriesOf)
    .map(({ specifier }, at) => `export * as entry${at} from '${specifier}';\n`);
  const mistake = `import { occupancy } from '@gpu/occupancy';\n// @ts-expect-error\noccupancy({ arch: 90 });\n`;
  for (const file of ['all.mts', 'all.cts']) writeFileSync(join(cwd, file), imports.join('') + mistake);
  expect(strictTsc(cwd, 'all.mts', 'all.cts')).toEqual({ status: 0, stdout: '' });
}, 300_000);
