import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));
const read = (path: string) => readFileSync(join(root, path), 'utf8');
const pages = globSync('README.md docs/*.md packages/*/README.md');

function globSync(patterns: string) {
  return execFileSync('bash', ['-c', `shopt -s globstar; printf '%s\\n' ${patterns}`], {
    cwd: root,
    encoding: 'utf8',
  })
    .trim()
    .split('\n');
}

const withoutCode = (page: string) => read(page).replaceAll(/^```[^]*?^```/gm, '');

function anchors(page: string) {
  return [...withoutCode(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

it.each(pages)('%s links only to what exists', (page) => {
  const broken = [...withoutCode(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(root, target)) || (anchor !== undefined && !anchors(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

it('links to every page from the README', () => {
  expect(globSync('docs/*.md').filter((page) => !read('README.md').includes(`(${page}`))).toEqual([]);
});

it.each([
  ['README.md', 'packages/hip-native/examples/scale.ts'],
  ['packages/hip-native/README.md', 'packages/hip-native/examples/scale.ts'],
  ['docs/kernels.md', 'packages/hip-native/examples/templates.ts'],
  ['packages/check/README.md', 'packages/check/examples/free-memory.ts'],
  ['packages/check/README.md', 'packages/check/examples/run.ts'],
  ['packages/core/README.md', 'packages/core/examples/compare-timings.ts'],
  ['packages/health/README.md', 'packages/health/examples/suspects.ts'],
  ['packages/tune/README.md', 'packages/tune/examples/twice.ts'],
  ['docs/tuning.md', 'packages/tune/examples/time.ts'],
  ['docs/tuning.md', 'packages/tune/examples/matmul.hip'],
  ['docs/tuning.md', 'packages/tune/examples/matmul.ts'],
  ['docs/architecture.md', 'packages/report/examples/links-kind.ts'],
])('%s shows %s, which a test runs, as it is', (page, example) => {
  expect(read(page)).toContain(read(example));
});

it('explains every error code', () => {
  const thrown = globSync('packages/*/src/**/*.ts').flatMap((file) =>
    [...read(file).matchAll(/new (?:Input|Gpu|Worker)Error\(\s*'([a-z-]+)'/g)].map(([, code]) => code!),
  );
  const declared = [...read('packages/core/src/errors.ts').matchAll(/^ {2}\| '([a-z-]+)'/gm)].map(
    ([, code]) => code!,
  );
  expect(Math.min(thrown.length, declared.length)).toBeGreaterThan(20);
  const manual = read('docs/troubleshooting.md');
  expect([...new Set([...thrown, ...declared])].filter((code) => !manual.includes(`\`${code}\``))).toEqual(
    [],
  );
});
