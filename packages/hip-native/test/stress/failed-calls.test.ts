import { expect, it } from 'vitest';
import { DRIVER_CALLS } from '../../src/driver/calls.js';
import { runCounted } from './usage.js';

const unknownError = 999;
const run = (fail?: string) =>
  runCounted('every-call.js', [], { GPU_SDK_EMULATOR_FAIL: fail, GPU_SDK_EMULATOR_DEVICES: '2' });
const clean = await run();

/** What stays behind when the driver refuses to take it back. That is a warning, since clean-up never throws. */
const releases: Record<string, string> = {
  hipFree: 'allocations',
  hipHostFree: 'allocations',
  hipStreamDestroy: 'streams',
  hipEventDestroy: 'events',
  hipModuleUnload: 'modules',
};

it('makes every call of the driver table, and releases everything', () => {
  expect(clean).toMatchObject({ printed: { result: [8, 16], warnings: [] } });
  expect(clean.leaked).toEqual({});
  // One names the status of a failure, and the other is made only after a worker thread has been terminated.
  const unmade = Object.values(DRIVER_CALLS).flatMap((row) =>
    'hip' in row && !clean.calls[row.hip] ? [row.hip] : [],
  );
  expect(unmade).toEqual(['hipDrvGetErrorName', 'hipDeviceSynchronize']);
});

/** Each call of a function; of one that is made many times, the first, the last and some between. */
function turns(count: number): number[] {
  return [...new Set(Array.from({ length: 6 }, (_, index) => 1 + Math.round((index * (count - 1)) / 5)))];
}

// HIP's registration calls return no status.
const failable = Object.entries(clean.calls).filter(([name]) => name.startsWith('hip'));

it.each(failable)('gives a typed error and leaks nothing when %s fails', async (name, count) => {
  for (const nth of turns(count)) {
    const { printed, leaked, calls } = await run(`${name}:${nth}:${unknownError}`);
    const label = `call ${nth} of ${name}`;
    if (name in releases) {
      expect(printed, label).toEqual({ result: [8, 16], warnings: [expect.stringContaining(name)] });
      expect(leaked, label).toEqual({ [releases[name]!]: 1 });
      continue;
    }
    expect(leaked, label).toEqual({});
    // How often a wait polls differs between runs, and a poll or a binding made for clean-up may fail harmlessly.
    // The event with which a pool takes memory back is part of clean-up, so its failure is a warning.
    const warned = name.startsWith('hipEvent') && printed.warnings.some((warning) => warning.includes(name));
    const harmless = /Query$|SetDevice/.test(name) || calls[name]! < nth || warned;
    if (harmless && !printed.error) expect(printed.result, label).toEqual([8, 16]);
    else
      expect(printed.error, label).toEqual({
        typed: true,
        message: expect.stringContaining('hipErrorUnknown'),
      });
  }
});
