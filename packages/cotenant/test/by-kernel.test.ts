import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runContended, sweepCommand } from '@gpu/cotenant';
import { renderSweep, sweepPlot } from '@gpu/report';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { gpu } from '../../../tools/testing/cli.js';
import { buildMockDriver } from '../../cli/test/mock-driver.js';
import { libraryPath } from '../../emulator/src/library.js';

const folder = mkdtempSync(join(tmpdir(), 'by-kernel-'));
afterAll(() => rmSync(folder, { recursive: true }));

const script = fileURLToPath(new URL('steps.mjs', import.meta.url));
const steps = (words) => [process.execPath, script, ...words.split(' ')];
const sweepOf = (words, options) => sweepCommand(steps(words), { onWarning() {}, ...options });
const statuses = ({ series }) => series[0].points.map(({ status }) => status);

/** Each kernel's cause, slowdown and rounds at one point. */
function lossesAt({ details: { kernels, points } }, curve, units) {
  const { losses } = points.find((point) => point.curve === curve && point.units === units);
  return Object.fromEntries(
    losses.map(({ kernel, cause, slowdown, rounds, roundsWhenHeld }) => [
      kernels[kernel].name,
      `${cause} ${slowdown.toFixed(2)} ${rounds}→${roundsWhenHeld}`,
    ]),
  );
}

// The emulator's groups have 5 and 3 units. Without two of the first, each has room for one cluster of 2.
const WITH_TWO_PACKED = {
  wide: 'gained-round 2.00 1→2',
  paired: 'stranded-units 2.00 1→2',
  long_grid: 'proportional 1.33 21→28',
  narrow: 'unaffected 1.00 1→1',
};

describe.each([
  ['a run for each point', '3', { byKernel: true, repeats: 2 }],
  ['one run', '1e9', { oneRun: true }],
])('a sweep by kernel, in %s', (_, count, mode) => {
  it('names the kernels that gain a round, clears those that do not, and says what to try', async () => {
    const sweep = await sweepOf(`${count} wide narrow paired long_grid`, {
      counts: [2],
      placements: ['packed', 'spread'],
      ...mode,
    });
    expect(lossesAt(sweep, 'packed', 2)).toMatchObject(WITH_TWO_PACKED);
    expect(lossesAt(sweep, 'spread', 2)).toMatchObject({ ...WITH_TWO_PACKED, paired: 'unaffected 1.00 1→1' });
    const text = renderSweep(sweep);
    expect(text).toMatch(/2 units held, packed: paired, .* clusters of 2 strand 2 of the 6 free units/);
    expect(text).toMatch(
      /2 units held, spread: wide, .* gained a round.*\n.*To try: wide can use 6 of the 6 free units/,
    );
    expect(text).toMatch(/^ +narrow .* unaffected +1 → 1/m);
    expect(sweep.findings.join()).not.toMatch(/narrow|long_grid/);
    expect(sweep.warnings).toEqual([]);
  });
});

describe('a run for each point', () => {
  const once = { byKernel: true, repeats: 1 };

  it('draws a partition beside a hold', async () => {
    const sweep = await sweepOf('3 wide narrow', { counts: [1], methods: ['hold', 'partition'], ...once });
    for (const curve of ['hardware', 'partition'])
      expect(lossesAt(sweep, curve, 1)).toMatchObject({
        wide: 'gained-round 2.00 1→2',
        narrow: 'unaffected 1.00 1→1',
      });
    const { x, series } = sweepPlot(sweep);
    expect(x.ticks).toEqual([0, 1]);
    expect(series).toMatchObject([
      { name: 'hardware', points: [{ y: 1 }, { y: expect.closeTo(1.5, 2), label: 'cliff' }] },
      { name: 'partition' },
      { dashed: true, belongsTo: 0, points: [{ y: 1 }, { y: 8 / 7 }] },
      { dashed: true, belongsTo: 1 },
    ]);
  });

  it('shows what a program wins back by fitting its grid to the usable units', async () => {
    const { series } = await sweepOf('3 fitted narrow', { counts: [1], ...once });
    expect(series[0].points[1]).toMatchObject({
      status: 'ok',
      note: expect.stringContaining('other kernels'),
    });
    expect(series[0].points[1].columns.slowdown.value).toBeCloseTo((8 / 7 + 1) / 2, 2);
  });

  it('does not compare runs that did different amounts of work, but keeps a figure from the output', async () => {
    const timed = await sweepOf('3 growing narrow', { counts: [1], ...once });
    expect(timed.series[0].points[1]).toMatchObject({
      status: 'inconclusive',
      note: expect.stringContaining('another mix'),
    });
    const printed = await sweepOf('3 growing narrow', { counts: [1], metrics: ['done: (\\d+)'], ...once });
    expect([statuses(printed), printed.details.points]).toEqual([['ok', 'ok'], []]);
  });

  it('weighs a run of fewer calls only if each kernel serves one size of problem', async () => {
    const options = { counts: [2], ...once };
    expect(lossesAt(await sweepOf('8 timed', options), 'hardware', 2).wide).toBe('gained-round 2.00 1→2');
    expect(statuses(await sweepOf('8 tiny_once timed', options))).toEqual(['ok', 'inconclusive']);
    expect(statuses(await sweepOf('8 timed_fitted', options))).toEqual(['ok', 'inconclusive']);
  });

  it('counts rounds by the fullest engine, where engines take turns', async () => {
    const env = { ...process.env, GPU_SDK_EMULATOR_MODEL: 'multi-die' };
    const sweep = await sweepOf('1 even', { counts: [1, 3], placements: ['packed'], env, ...once });
    expect(lossesAt(sweep, 'packed', 3).wide).toBe('gained-round 2.00 1→2');
  });

  it('names a kernel whose cluster has no room, where the program stalls', async () => {
    const sweep = await sweepOf('1 paired', { counts: [7], timeoutMs: 8000, ...once });
    expect(statuses(sweep)).toEqual(['ok', 'timeout']);
    expect(sweep.findings).toEqual([expect.stringMatching(/paired cannot run .* clusters of 2/)]);
  });

  it('is stored whole, for gpu report and gpu compare', async () => {
    const file = join(folder, 'sweep.json');
    const flags = ['--cus', '1', '--repeats', '1', '--by-kernel', '--output', file];
    expect((await gpu(['cotenant', 'sweep', ...flags, '--', ...steps('1 wide')])).status).toBe(0);
    expect(JSON.parse(readFileSync(file, 'utf8')).y.label).toBe('kernel time');
    expect((await gpu(['report', file, '--format', 'html'])).stdout).toMatch(/>cliff<[^]*gained a round/);
    expect((await gpu(['compare', file, file])).status).toBe(0);
  });
});

describe('one run', () => {
  it.each([
    ['ends too soon', '3 wide', 'had not repeated themselves'],
    ['never launches the same twice', '1e9 wandering', 'ended at the timeout'],
  ])('is inconclusive for a program that %s', async (_, words, reason) => {
    const { series } = await sweepOf(words, { counts: [1], oneRun: true, timeoutMs: 5000 });
    const point = { status: 'inconclusive', median: null, note: expect.stringContaining(reason) };
    expect(series[0].points).toMatchObject([point, point]);
  });

  it('leaves out a warm-up that repeats itself too', async () => {
    const command = ['sh', '-c', `timeout 2 "$@" 1e9 narrow; "$@" 1e9 wide`, 'sh', process.execPath, script];
    const sweep = await sweepCommand(command, { counts: [1], oneRun: true, repeats: 12, onWarning() {} });
    expect(lossesAt(sweep, 'hardware', 1)).toEqual({ wide: 'gained-round 2.00 1→2' });
  });

  it('says what it covers, and names other work that it saw', async () => {
    const command = ['sh', '-c', `timeout 5 "$@" 1e9 narrow; "$@" 2000 wide`, 'sh', process.execPath, script];
    const sweep = await sweepCommand(command, {
      counts: [1],
      oneRun: true,
      untilExit: true,
      repeats: 3,
      onWarning() {},
    });
    expect(sweep.findings[0]).toMatch(/^The figures are of a cycle that the program repeats: 1 launch in/);
    expect(sweep.warnings).toEqual([expect.stringMatching(/kernels outside it, such as wide\./)]);
  });

  it('reports a program that fails', async () => {
    const { series } = await sweepOf('1 no_such_kernel', { counts: [1], oneRun: true });
    expect(series[0].points).toMatchObject([
      { status: 'error', note: expect.stringContaining('status 1') },
      { status: 'skip' },
    ]);
  });

  it('lets the program go on to its end, if it is asked to', async () => {
    const marker = join(folder, 'ended');
    const command = [
      'sh',
      '-c',
      `timeout 6 "$@" 1e9 wide; echo yes > ${marker}`,
      'sh',
      process.execPath,
      script,
    ];
    const sweep = await sweepCommand(command, { counts: [1], oneRun: true, untilExit: true, repeats: 3 });
    expect([statuses(sweep), readFileSync(marker, 'utf8')]).toEqual([['ok', 'ok'], 'yes\n']);
  });

  it.each([
    [{ metrics: ['x'] }, 'metrics must be left out in one run'],
    [{ methods: ['partition'] }, 'cannot change as it runs'],
    [{ load: 'memory' }, 'whole idle units only'],
  ])('refuses %j', async (options, message) => {
    await expect(sweepOf('1 wide', { counts: [1], oneRun: true, ...options })).rejects.toThrow(message);
  });
});

describe("on AMD's driver, with mocks of it and of rocprofv3", () => {
  let env;
  beforeAll(() => {
    const rocprof = fileURLToPath(new URL('../../profile/test/record/rocprofv3.mjs', import.meta.url));
    mkdirSync(join(folder, 'bin'));
    writeFileSync(
      join(folder, 'bin/rocprofv3'),
      `#!/bin/sh\nexec '${process.execPath}' '${rocprof}' "$@"\n`,
      { mode: 0o755 },
    );
    const driver = {
      GPU_SDK_HIP_LIBRARY: buildMockDriver('hip', folder),
      MOCK_DRIVER_LOG: join(folder, 'calls'),
    };
    env = { ...process.env, ...driver, GPU_SDK_BACKEND: 'hip', ROCM_PATH: folder };
  });
  const recorded = (launches) =>
    sweepCommand(['true'], {
      counts: [2],
      byKernel: true,
      repeats: 1,
      env: { ...env, MOCK_PROCESSES: JSON.stringify({ 100: launches }) },
    });

  it('takes the kernels from rocprofv3, beside a holder in another process', async () => {
    const { series, details } = await recorded([
      [0, 1],
      [0, 2],
    ]);
    expect(series[0].points).toMatchObject([{ median: 4 }, { median: 4, status: 'ok' }]);
    expect(details).toMatchObject({
      runs: [{}, { method: 'separate-process', verdict: 'contended' }],
      kernels: [{ name: 'gemm', calls: 2 }],
      points: [{ losses: [{ cause: 'unaffected' }] }],
    });
  });

  it('does not sum the kernels of several GPUs', async () => {
    const { series } = await recorded([
      [0, 1],
      [1, 2],
    ]);
    expect(series[0].points[1]).toMatchObject({
      status: 'inconclusive',
      note: expect.stringContaining('several GPUs'),
    });
  });

  it('refuses one run, with the reason', async () => {
    await expect(sweepCommand(['true'], { counts: [2], oneRun: true, env })).rejects.toThrow(
      /refused on AMD.*clock/,
    );
  });
});

describe('one program', () => {
  it('is seen to use the GPU, however short it is', async () => {
    const program = join(folder, 'short');
    const source = `#include <dlfcn.h>
      #include <unistd.h>
      int main() { _exit(((int (*)(unsigned))dlsym(dlopen(${JSON.stringify(libraryPath())}, RTLD_NOW), "hipInit"))(0)); }`;
    execFileSync(process.env.CXX ?? 'c++', ['-x', 'c++', '-', '-ldl', '-o', program], { input: source });
    const { details } = await sweepCommand([program], { counts: [1], repeats: 10, onWarning() {} });
    expect(new Set(details.runs.map(({ verdict }) => verdict))).toEqual(new Set(['baseline', 'contended']));
  });

  const printing = (variable) => ['sh', '-c', `exit $${variable}`];

  it.each([
    [{}, 6],
    [{ clusterSize: 2 }, 4],
    [{ clusterSize: 3 }, 6],
  ])('is told how many units it can use: %j', async (options, usable) => {
    const { status } = await runContended(printing('GPU_SDK_USABLE_UNITS'), {
      placement: [0, 1],
      ...options,
    });
    expect(status).toBe(usable);
  });

  it('has only the units of its partition, on a GPU that is not the first', async () => {
    const env = { ...process.env, GPU_SDK_EMULATOR_MODEL: 'multi-die', GPU_SDK_EMULATOR_DEVICES: '2' };
    const command = ['sh', '-c', '[ "$HSA_CU_MASK" = 1:0-23 ] && "$@"', 'sh', ...steps('1 narrow')];
    const { status, contention } = await runContended(command, {
      units: 6,
      method: 'partition',
      visibleDevices: '1',
      env,
    });
    expect([status, contention.verdict]).toEqual([0, 'contended']);
    expect(contention.units.map((id) => id >> 8)).toEqual([0, 0, 1, 1, 2, 2]);
  });

  it.each([
    [{ placement: 'spread' }, 'placement must be hardware for a partition'],
    [{ env: { ...process.env, HSA_CU_MASK: '0:0-7' } }, 'it is set already'],
  ])('is refused a partition: %#', async (options, message) => {
    await expect(runContended(['true'], { units: 2, method: 'partition', ...options })).rejects.toThrow(
      message,
    );
  });

  it.each([
    [
      '1',
      [
        "The choice of device 1 replaces CUDA_VISIBLE_DEVICES=4,5, and is not among those, so it may be someone else's GPU. To count within that list, choose 5.",
      ],
    ],
    ['5', undefined],
  ])('is warned if device %s leaves its allocation', async (visibleDevices, warnings) => {
    const env = { ...process.env, GPU_SDK_EMULATOR_DEVICES: '6', CUDA_VISIBLE_DEVICES: '4,5' };
    const run = await runContended(printing('CUDA_VISIBLE_DEVICES'), {
      units: 1,
      visibleDevices,
      env,
      onWarning() {},
    });
    expect([run.status, run.contention.warnings]).toEqual([Number(visibleDevices), warnings]);
  });
});
