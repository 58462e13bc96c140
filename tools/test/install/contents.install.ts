import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { entriesOf, readPackages, repository } from '../../build/packages.js';
import { nativePackageName, PLATFORMS } from '../../release/platforms.js';
import { portabilityProblems } from '../../release/portability.js';
import { toolchainsRoot } from '../../testing/toolchains.js';
import { release } from './project.js';
import { Shell } from './shell.js';

const tool = (name: string) => join(repository, 'tools/release/node_modules/.bin', name);

const packages = [
  ...readPackages(repository).map((item) => ({
    name: item.manifest.name,
    folders: item.manifest.files.filter((folder) => folder !== 'prebuilds'),
    hasEntries: entriesOf(item).length > 0,
  })),
  ...PLATFORMS.map((platform) => ({
    name: nativePackageName(platform),
    folders: ['prebuilds'],
    hasEntries: false,
  })),
];

describe.each(packages)('$name', ({ name, folders, hasEntries }) => {
  const tarball = join(release.tarballs, `gpu-${basename(name)}-${release.version}.tgz`);
  const shell = new Shell(mkdtempSync(join(release.scratch, 'unpacked-')), { compilers: true });
  const read = (file: string) => readFileSync(join(shell.folder, file), 'utf8');
  const files = (pattern: RegExp) =>
    readdirSync(shell.folder, { recursive: true, encoding: 'utf8' }).filter((file) => pattern.test(file));
  beforeAll(() => shell.run('tar', '-xf', tarball, '--strip-components=1'));

  test('carries its licence and its folders, and nothing that runs at install', () => {
    expect(read('LICENSE')).toContain('MIT License');
    expect(readdirSync(shell.folder)).toEqual(expect.arrayContaining(folders));
    expect(existsSync(join(shell.folder, 'prebuilds'))).toBe(folders.includes('prebuilds'));
    expect(files(/\.gyp$/)).toEqual([]);
    expect(read('package.json')).not.toMatch(/"scripts"|workspace:|@gpu\/source/);
    for (const file of files(/\.d\.c?ts$/)) expect(read(file)).not.toContain('@internal');
  });

  test('has a README whose links lead somewhere', () => {
    expect(read('README.md')).toContain(name);
    const links = files(/\.md$/).flatMap((page) =>
      [
        ...read(page)
          .replace(/^```[^]*?^```/gm, '')
          .matchAll(/\]\((?!https?:)([^)#\s]+)/g),
      ].map(([, target]) => join(shell.folder, dirname(page), target!)),
    );
    expect(links.filter((link) => !link.startsWith(shell.folder) || !existsSync(link))).toEqual([]);
  });

  test('asks no more than glibc 2.28, driver 535 and sm_70, and names no folder of this machine', () => {
    expect(
      portabilityProblems(shell.folder, [release.scratch, repository, toolchainsRoot, 'gpu-release-']),
    ).toEqual([]);
  });

  test('passes publint', async () => {
    expect(await shell.run(tool('publint'), '--strict', tarball)).not.toMatch(/Errors|Warnings/);
  });

  if (!hasEntries) return;
  test('passes are-the-types-wrong', async () => {
    expect(await shell.run(tool('attw'), '--no-definitely-typed', tarball)).toContain('No problems found');
  });
});
