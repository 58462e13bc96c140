import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { checkout, createProject, here } from './project.js';

const project = createProject();
afterAll(() => rmSync(project.folder, { recursive: true }));

it("compiles programs that were written against the release's types", async () => {
  execFileSync('npm', ['run', '--silent', 'build:types'], { cwd: checkout });
  cpSync(join(here, 'typed'), project.folder, { recursive: true });
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'node16',
    target: 'es2022',
    lib: ['es2022'],
    types: ['node'],
    typeRoots: [join(checkout, 'node_modules/@types')],
  };
  project.write(
    'tsconfig.json',
    JSON.stringify({ compilerOptions, files: readdirSync(join(here, 'typed')) }),
  );
  const { status, stdout } = await project.node([join(checkout, 'node_modules/typescript/bin/tsc')]);
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
}, 300_000);
