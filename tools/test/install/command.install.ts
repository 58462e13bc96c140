import { copyFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readPackages, repository } from '../../build/packages.js';
import { checkOnEmulator, emptyProject, expectAllPassed, release, tarballs } from './project.js';
import { nodes, Shell } from './shell.js';

describe.each(nodes)('with no compiler, on $name', ({ node }) => {
  test('pnpm dlx @gpu/cli passes every check', async () => {
    const project = emptyProject({ node });
    expect(await project.run('sh', '-c', 'command -v cc c++ g++ clang++ make python3 || echo none')).toBe(
      'none\n',
    );
    expectAllPassed(await project.run('pnpm', 'dlx', '@gpu/cli', ...checkOnEmulator));
  });

  test('the tarballs install with no registry for @gpu, and hold units around a program', async () => {
    const project = emptyProject({ node, registry: `${release.registry}nothing-here/` });
    await project.run('npm', 'install', '--prefer-offline', ...tarballs);
    const gpu = (...args: string[]) => project.run('npx', '--no', '--', 'gpu', ...args);
    expect(await gpu('--version')).toBe(`${release.version}\n`);
    expectAllPassed(await gpu(...checkOnEmulator));
    writeFileSync(join(project.folder, 'work.js'), 'console.log("worked")');
    expect(await gpu('cotenant', '--backend', 'emulator', '--cus', '1', '--', 'node', 'work.js')).toMatch(
      /^worked$/m,
    );
  });

  // pnpm's launcher sets NODE_PATH, which `require` obeys and `import` does not.
  test.each(['npm install', 'pnpm add'])(
    'after %s, gpu check loads a file of checks that is in no npm project',
    async (install) => {
      const project = emptyProject({ node });
      const [client, verb] = install.split(' ') as [string, string];
      await project.run(client, verb, '--prefer-offline', '@gpu/cli');
      const elsewhere = new Shell(mkdtempSync(join(release.scratch, 'no-project-')), { node });
      copyFileSync(
        join(repository, 'packages/check/examples/free-memory.ts'),
        join(elsewhere.folder, 'site.mjs'),
      );
      writeFileSync(
        join(elsewhere.folder, 'site.cjs'),
        `exports.units = require('@gpu/check').defineCheck({
          id: 'site.units', title: 'the device has units', module: __filename,
          measure: async ({ device }) => device.info.units,
          judge: (units) => ({ status: units > 0 ? 'pass' : 'fail', summary: 'counted' }),
        });`,
      );
      const gpu = join(project.folder, 'node_modules/.bin/gpu');
      for (const [file, id] of Object.entries({ 'site.mjs': 'site.free-memory', 'site.cjs': 'site.units' })) {
        const report = await elsewhere.run(gpu, ...checkOnEmulator, '--load', file, '--only', 'site');
        expect(JSON.parse(report).results).toMatchObject([{ id, status: 'pass' }]);
      }
    },
  );
});

describe('the release command', () => {
  const source = new Shell(release.source, { compilers: true });

  test('changes the version of every manifest, and nothing else', async () => {
    const changed = (await source.run('git', 'diff', '--unified=0')).match(/^\+(?!\+).*/gm);
    expect(changed).toEqual(
      Array(readPackages(repository).length + 1).fill(`+  "version": "${release.version}",`),
    );
  });

  test.each([
    [[], 'Usage: npm run release'],
    [
      ['newest', '--tarballs', 'out'],
      'VERSION must be major, minor, patch or a version such as 1.2.3; got newest',
    ],
    [['--registry', release.registry], `has version ${release.version} already`],
    [['--tarballs', 'out', '--node', '.'], '--node is for an archive, so it needs --archives.'],
    [['--archives', 'out', '--node', '.'], 'is not fit for an archive:\n  bin/node is missing'],
  ])('refuses %j before it builds', async (args, message) => {
    const { status, stderr } = await source.attempt('npm', 'run', 'release', '--', ...args);
    expect(status).toBe(1);
    expect(stderr).toContain(message);
    expect(stderr).not.toContain('Building');
  });
});
