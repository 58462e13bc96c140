import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readKernels } from '@gpu/occupancy';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { describeInBrowser } from '../../../tools/testing/browser.js';

async function bundle() {
  const imported = [];
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [{ name: 'record-imports', enforce: 'pre', resolveId: (id) => void imported.push(id) }],
    build: {
      write: false,
      minify: false,
      lib: {
        entry: fileURLToPath(new URL('browser-entry.js', import.meta.url)),
        formats: ['iife'],
        name: 'entry',
      },
    },
  });
  return { code: output[0].code, imported };
}

describeInBrowser('bundled for a browser', (openPage) => {
  it('the model, every decompressor and the demangler work with nothing of Node', async () => {
    const { code, imported } = await bundle();
    expect(imported.filter((id) => /^node:|hip-native/.test(id))).toEqual([]);
    const { page, problems } = await openPage('<!doctype html><link rel="icon" href="data:,">');
    await page.addScriptTag({ content: code });

    const query = { arch: 'H100', blockSize: 128, registers: 200 };
    expect(await page.evaluate((asked) => gpu.occupancy(asked).next.summary, query)).toBe(
      '168 registers or fewer: 3 blocks',
    );

    for (const file of [
      'libkernels.so',
      'lz4.fatbin',
      'zstd.fatbin',
      'zlib.hipfb',
      'zstd.hipfb',
      'ptxas.log',
    ]) {
      const bytes = readFileSync(new URL(`fixtures/${file}`, import.meta.url));
      const there = await page.evaluate((values) => gpu.readKernels(new Uint8Array(values)), [...bytes]);
      expect(there.length, file).toBeGreaterThan(0);
      expect(there, file).toEqual(await readKernels(bytes));
    }

    const kernel = { name: '_Z5saxpyifPf', arch: 'sm_90', registers: 64, staticShared: 0 };
    expect(
      await page.evaluate(async (one) => (await gpu.assessKernels([one])).kernels[0], kernel),
    ).toMatchObject({
      demangled: 'saxpy(int, float, float*)',
      occupancy: 0.5,
    });
    expect(problems).toEqual([]);
  });
});
