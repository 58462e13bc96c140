import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inspectNode } from '../release/bundled-node.js';
import { carryManual } from '../release/manual.js';
import { readPackages, repository } from '../build/packages.js';
import { OLDEST, portabilityProblems } from '../release/portability.js';
import { registryUrl } from '../release/registry.js';
import { program } from '../testing/toolchains.js';

function folderWith(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-release-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The registry that npm uses when nothing is configured. Asking reads no network. */
function npmDefault() {
  const folder = folderWith({ user: '', global: '', 'package.json': '{}' });
  const args = [
    'config',
    'get',
    'registry',
    '--userconfig=user',
    '--globalconfig=global',
    '--no-update-notifier',
  ];
  return new URL(
    execFileSync('npm', args, { cwd: folder, env: { PATH: process.env.PATH }, encoding: 'utf8' }),
  );
}

describe('the registry to publish to', () => {
  test('is not the public one, however it is spelt, unless that is allowed', () => {
    const { host } = npmDefault();
    for (const url of [
      `https://${host}`,
      `http://${host.toUpperCase()}:80/`,
      `https://${host}./`,
      `https://user@${host.replace(/\w+$/, 'test')}/path`,
      `https://${host.replace('npmjs', 'yarnpkg')}/`,
    ]) {
      expect(() => registryUrl(url, false)).toThrow('is the public registry');
      expect(registryUrl(url, true)).toMatch(/^http.*\/$/);
    }
  });

  test.each(['https://npm.example.com/npmjs', 'https://npmjs.example.com/mirror'])('may be %s', (url) => {
    expect(registryUrl(url, false)).toBe(`${url}/`);
  });

  test.each(['npm.example.com', 'localhost:4873', ''])('must be a URL, unlike "%s"', (url) => {
    expect(() => registryUrl(url, true)).toThrow(`--registry must be an http or https URL; got ${url}`);
  });
});

test('packages are published after what they depend on', () => {
  const published: string[] = [];
  for (const { manifest } of readPackages(repository)) {
    const needed = Object.keys(manifest.dependencies ?? {}).filter((name) => name.startsWith('@gpu/'));
    expect(published).toEqual(expect.arrayContaining(needed));
    published.push(manifest.name);
  }
  expect(published.at(-1)).toBe('@gpu/cli');
});

describe('what a package asks of a machine', () => {
  const ptx = (version: string, target: string) => `.version ${version}\n.target ${target}\n`;
  const sound = {
    'kernels/a.hip': '',
    'kernels/prebuilt/a.hip.1.compute_70.ptx': ptx('8.1', 'sm_70'),
    'kernels/prebuilt/a.hip.1.compute_90.ptx': ptx('8.2', 'sm_90'),
    'kernels/prebuilt/a.hip.1.emu1.so': '',
    'kernels/prebuilt/a.hip.1.emu1.arm64.so': '',
  };

  test('is judged by the oldest systems that the README names', () => {
    const readme = readFileSync(join(repository, 'README.md'), 'utf8');
    for (const name of [OLDEST.driver, OLDEST.gpu, `glibc ${OLDEST.glibc}`]) expect(readme).toContain(name);
  });

  test('may be PTX for those', () => {
    expect(portabilityProblems(folderWith(sound), ['/home/builder'])).toEqual([]);
  });

  test.each([
    [
      { 'kernels/prebuilt/a.hip.1.compute_70.ptx': ptx('8.3', 'sm_70') },
      'is PTX 8.3, which driver 535 refuses',
    ],
    [{ 'kernels/prebuilt/a.hip.1.compute_70.ptx': ptx('8.1', 'sm_75') }, 'targets sm_75, not sm_70'],
    [{ 'kernels/b.hip': '' }, 'kernels/b.hip has no prebuilt compute_70.ptx'],
    [{ 'kernels/b.hip': '' }, 'kernels/b.hip has no prebuilt emu1.arm64.so'],
    [{ 'dist/index.js': '// /home/builder/src' }, 'dist/index.js names /home/builder'],
  ])('may not be %j', (files, problem) => {
    expect(portabilityProblems(folderWith({ ...sound, ...files }), ['/home/builder']).join()).toContain(
      problem,
    );
  });

  test.runIf(program('g++') && program('readelf'))(
    'may not be a newer glibc, a C++ runtime or a search path',
    () => {
      const folder = folderWith({
        // gettid came with glibc 2.30.
        'new.cc': '#include <unistd.h>\nint* f() { return new int(gettid()); }',
        'prebuilds/.keep': '',
      });
      execFileSync('g++', ['-shared', '-fPIC', 'new.cc', '-Wl,-rpath,/opt/lib', '-o', 'prebuilds/new.so'], {
        cwd: folder,
      });
      expect(portabilityProblems(folder, [])).toEqual([
        'prebuilds/new.so needs libstdc++.so.6, which is not part of glibc',
        'prebuilds/new.so needs glibc 2.30',
        'prebuilds/new.so looks for libraries in /opt/lib',
      ]);
    },
  );
});

describe.runIf(process.arch === 'x64' && program('g++') && program('readelf'))('a binary', () => {
  test("is refused in another platform's folder, and with pages too small for it", () => {
    const folder = folderWith({ 'a.cc': '', 'prebuilds/linux-arm64/.keep': '' });
    execFileSync('g++', ['-shared', '-nostdlib', 'a.cc', '-o', 'prebuilds/linux-arm64/a.so'], {
      cwd: folder,
    });
    expect(portabilityProblems(folder, [])).toEqual([
      'prebuilds/linux-arm64/a.so is for Advanced Micro Devices X86-64, not AArch64',
      'prebuilds/linux-arm64/a.so does not load with pages of 65536 bytes',
    ]);
  });

  test("is refused as an archive's Node if it is old, or needs more than the oldest system has", () => {
    const folder = folderWith({
      LICENSE: '',
      'include/node/node_version.h': '#define NODE_MAJOR_VERSION 18',
      // GCC 9 brought this function to libstdc++.
      'bin/node.cc': '#include <filesystem>\nint main() { return std::filesystem::current_path().empty(); }',
    });
    execFileSync('g++', ['-std=c++17', 'bin/node.cc', '-o', 'bin/node'], { cwd: folder });
    for (const problem of ['it is Node 18', 'bin/node needs libstdc++ 3.4.26']) {
      expect(() => inspectNode(folder)).toThrow(problem);
    }
  });
});

describe('a published README', () => {
  test('brings the pages that it links to, and their pictures', () => {
    const root = folderWith({
      'packages/a/README.md':
        '[The `a` page](../../docs/a.md#use), [b](../b/README.md), `[x](y)`, [web](https://example.com)',
      'packages/b/README.md': '',
      'docs/a.md': '![A plot](images/a.svg) [More](b.md) [Back](../packages/a/README.md)',
      'docs/b.md': '',
      'docs/images/a.svg': '<svg/>',
    });
    const read = (file: string) => readFileSync(join(root, 'packages/a', file), 'utf8');
    expect(carryManual(root, join(root, 'packages/a'))).toEqual(['docs/a.md', 'docs/images/a.svg']);
    expect(read('README.md')).toBe('[The `a` page](docs/a.md#use), b, `[x](y)`, [web](https://example.com)');
    expect(read('docs/a.md')).toBe('![A plot](images/a.svg) More [Back](../README.md)');
    expect(read('docs/images/a.svg')).toBe('<svg/>');
  });

  test('may have no broken link', () => {
    const root = folderWith({ 'packages/a/README.md': '[Gone](../../docs/gone.md)' });
    expect(() => carryManual(root, join(root, 'packages/a'))).toThrow('gone.md, which does not exist');
  });
});
