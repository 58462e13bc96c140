import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkOnEmulator, emptyProject, expectAllPassed, release, tarballs } from './project.js';
import { Shell } from './shell.js';

/** Building an earlier release takes minutes, so these tests run only when they are given its tarballs. */
const folder = process.env.GPU_SDK_EARLIER_TARBALLS;

describe.runIf(folder)('a project that has an earlier release', () => {
  const earlier = folder ? readdirSync(folder).map((name) => join(folder, name)) : [];
  beforeAll(async () => {
    const source = new Shell(release.source);
    for (const tarball of earlier) {
      await source.run('npm', 'publish', tarball, '--tag=earlier', `--@gpu:registry=${release.registry}`);
    }
  });

  const fromRegistry = {
    before: ['@gpu/cli@earlier'],
    after: ['@gpu/cli@latest'],
    registry: release.registry,
  };
  test.each([
    { how: 'npm', install: ['npm', 'install'], ...fromRegistry },
    { how: 'pnpm', install: ['pnpm', 'add'], ...fromRegistry },
    {
      how: 'tarballs',
      install: ['npm', 'install'],
      before: earlier,
      after: tarballs,
      registry: `${release.registry}nothing-here/`,
    },
  ])('is upgraded in place with $how', async ({ install: [client, verb], before, after, registry }) => {
    const project = emptyProject({ registry });
    const gpu = (...args: string[]) => project.run('node_modules/.bin/gpu', ...args);
    await project.run(client!, verb!, ...before);
    expect(await gpu('--version')).not.toBe(`${release.version}\n`);
    await gpu(...checkOnEmulator, '--output', 'before.json');

    await project.run(client!, verb!, ...after);
    expect(await gpu('--version')).toBe(`${release.version}\n`);
    expectAllPassed(await gpu(...checkOnEmulator));
    expect(await gpu('report', 'before.json')).toContain('coop.too-large');
  });
});
