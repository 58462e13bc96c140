import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from '@gpu/hip-native';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { toolchain } from '../../../tools/testing/toolchains.js';
import { fingerprint } from '../src/compile/fingerprint.js';

const folder = mkdtempSync(join(tmpdir(), 'gpu-cache-'));
afterAll(() => rmSync(folder, { recursive: true }));
const nvrtc = toolchain('cuda-12.1', 'lib/libnvrtc.so.12');

it.skipIf(!nvrtc)('sees a change to a header that NVRTC finds beside the source', async () => {
  vi.stubEnv('GPU_SDK_NVRTC_LIBRARY', nvrtc);
  vi.stubEnv('GPU_SDK_CACHE_DIR', join(folder, 'cache'));
  const source = '#include "value.h"\nextern "C" __global__ void k(int* out) { *out = VALUE; }';
  for (const value of ['123456', '654321']) {
    writeFileSync(join(folder, 'value.h'), `#define VALUE ${value}\n`);
    const ptx = await compile(source, 'compute_70', { name: join(folder, 'k.hip') });
    expect(Buffer.from(ptx).toString()).toContain(value);
  }
});

it.skipIf(!nvrtc)("gives a typed error when the compiler's process cannot start", async () => {
  vi.stubEnv('GPU_SDK_NVRTC_LIBRARY', nvrtc);
  const { execPath } = process;
  onTestFinished(() => void (process.execPath = execPath));
  process.execPath = join(folder, 'absent');
  await expect(compile('int x;', 'compute_70', { cache: false })).rejects.toMatchObject({
    code: 'no-compiler',
  });
});

it('follows an include that stands after a byte order mark, and passes over what cannot be read', () => {
  writeFileSync(join(folder, 'outer.h'), '\uFEFF#include "inner.h"\n#include "outer.h/absent.h"\n');
  const [first, second] = ['1', '2'].map((content) => {
    writeFileSync(join(folder, 'inner.h'), content);
    return fingerprint('#include "outer.h"', [folder], null);
  });
  expect(first).not.toBe(second);
});

const hiprtc = toolchain('rocm-6.3', 'lib/libhiprtc.so.6');

// A limit on the size of files stands in for a full disk.
for (const target of ['emu1', 'gfx942']) {
  it.skipIf(target !== 'emu1' && !hiprtc).each(['ulimit -f 0', 'export TMPDIR=/dev/null/absent'])(
    `blames TMPDIR, and not the compiler of ${target}, after %s`,
    (setup) => {
      const code = `require('@gpu/hip-native')
        .compile('extern "C" __global__ void k() {}', '${target}', { cache: false })
        .catch(({ code, message }) => console.log(code, message))`;
      const command = ['-c', `${setup}; trap '' XFSZ; exec "$@"`, '-', process.execPath, '-e', code];
      const { stdout } = spawnSync('bash', command, {
        cwd: new URL('..', import.meta.url),
        env: { ...process.env, GPU_SDK_HIPRTC_LIBRARY: hiprtc, TMPDIR: folder },
        encoding: 'utf8',
      });
      expect(stdout).toMatch(/^file-unwritable .*(gpu-cache-|\/dev\/null\/absent)/);
    },
  );
}
