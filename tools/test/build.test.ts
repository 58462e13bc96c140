import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { expect, it, onTestFinished } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));

const library = (name: string, code: string) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({
    name,
    type: 'module',
    exports: { import: './index.js' },
  }),
  [`node_modules/${name}/index.js`]: code,
  [`node_modules/${name}/LICENSE.md`]: `The licence of ${name}`,
});

function build(files: Record<string, string | undefined>) {
  const folder = mkdtempSync(join(root, '.tools/build-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const all = {
    'package.json': JSON.stringify({ type: 'module', exports: {}, dependencies: { installed: '1' } }),
    'tsup.config.ts': `import { packageBuild } from '${root}tools/tsup.js'; export default packageBuild(['src/index.ts']);`,
    'src/index.ts': `
      export { twice } from '@site/esm-only';
      export { default as script } from './page.ts?script';
      export const later = () => import('installed');`,
    'src/page.ts': `import { half } from 'in-page'; declare const data: number; globalThis.shown = half(data);`,
    ...library('@site/esm-only', 'export const twice = (n) => 2 * n;'),
    ...library('in-page', 'export const half = (n) => n / 2;'),
    ...library('installed', 'export {};'),
    ...files,
  };
  for (const [name, text] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (text !== undefined) writeFileSync(join(folder, name), text);
  }
  execFileSync(process.execPath, [join(root, 'node_modules/tsup/dist/cli-default.js')], {
    cwd: folder,
    stdio: 'pipe',
  });
  return join(folder, 'dist');
}

it("bundles an ESM-only library and a page's script, with the licences of what is bundled", async () => {
  const dist = build({});
  const printed = execFileSync(process.execPath, [
    '-p',
    `m = require('${dist}/index.cjs'); JSON.stringify([m.twice(2), m.script])`,
  ]);
  const [doubled, script] = JSON.parse(printed.toString());
  const page = { data: 6, shown: 0 };
  runInNewContext(script, page);
  expect([doubled, page.shown]).toEqual([4, 3]);
  expect(readdirSync(dist).filter((name) => name.startsWith('LICENSE'))).toEqual([
    'LICENSE-in-page',
    'LICENSE-site-esm-only',
  ]);
  expect(readFileSync(join(dist, 'LICENSE-in-page'), 'utf8')).toBe('The licence of in-page');
});

it('refuses to bundle a library that has no licence file', () => {
  expect(() => build({ 'node_modules/in-page/LICENSE.md': undefined })).toThrow(
    'in-page is bundled, but has no licence',
  );
});
