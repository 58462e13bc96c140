import { readdirSync, rmSync } from 'node:fs';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { COMMANDS, flagsInHelp, WRITERS, writing } from './commands.js';
import { createProject, recorded } from './project.js';

const project = createProject();
afterAll(() => rmSync(project.folder, { recursive: true }));

it.each(COMMANDS)('gpu %s has its released flags and their choices', async (command) => {
  const { status, stdout } = await project.gpu(`${command} --help`);
  expect(status).toBe(0);
  const flags = flagsInHelp(stdout);
  const released = recorded('flags')[command] as Record<string, { takesValue: boolean; choices: string[] }>;
  for (const [flag, { takesValue, choices }] of Object.entries(released)) {
    expect(flags.get(flag)?.takesValue, flag).toBe(takesValue);
    for (const choice of choices) expect(flags.get(flag)!.text, flag).toContain(choice);
  }
});

/** Fields whose presence depends on timing or on the verdict, and those whose keys are words for a reader. */
const NOT_HELD = new Set([
  'advice',
  'columns',
  'disturbance',
  'evidence',
  'expected',
  'lead',
  'measurements',
  'note',
  'problem',
  'seen',
  'settings',
]);

/** The fields of a released value that today's lacks, or has with another type. Any item of a list may have them. */
function lostFields(released: unknown, today: unknown, path: string): string[] {
  if (released === null || today === null) return [];
  if (typeof released !== typeof today || Array.isArray(released) !== Array.isArray(today)) return [path];
  if (Array.isArray(released)) {
    return released.flatMap((old) => {
      const losses = (today as unknown[]).map((item) => lostFields(old, item, `${path}[]`));
      return losses.sort((a, b) => a.length - b.length)[0] ?? [];
    });
  }
  if (typeof released !== 'object') return [];
  return Object.entries(released)
    .filter(([key]) => !NOT_HELD.has(key))
    .flatMap(([key, value]) => lostFields(value, (today as Record<string, unknown>)[key], `${path}.${key}`));
}

describe('new JSON', () => {
  it.each(Object.entries(WRITERS))(
    'has every field of %s',
    async (file, line) => {
      const { stderr } = await project.gpu(writing(line, `new-${file}`));
      expect(project.exists(`new-${file}`), stderr).toBe(true);
      const [released, today] = [project.json(file), project.json(`new-${file}`)];
      expect([...new Set(lostFields(released, today, file))]).toEqual([]);
      expect(today).toMatchObject({ schemaVersion: 1, ...(released.kind && { kind: released.kind }) });

      // `gpu compare` pairs a new run with an old one by the ids of checks and the names of measurements.
      for (const old of file === 'check.json' ? released.results : []) {
        const result = today.results.find(({ id }: { id: string }) => id === old.id);
        expect(result, old.id).toBeDefined();
        if (result.status !== 'pass') continue;
        expect(Object.keys(result.measurements), old.id).toEqual(
          expect.arrayContaining(Object.keys(old.measurements)),
        );
      }
      if (file === 'occupancy-numbers.json') {
        const { occupancy, blocksPerUnit, limiters, plan } = released.kernels[0];
        expect(today.kernels).toMatchObject([{ occupancy, blocksPerUnit, limiters, plan }]);
      }
      if (file === 'devices.json') {
        const { arch, units, waveSize, memoryBytes, limits, emulated } = released.devices[0];
        expect(today.devices).toMatchObject([{ arch, units, waveSize, memoryBytes, limits, emulated }]);
      }
    },
    300_000,
  );
});

const NUMBERS = 'occupancy --arch sm_90 --registers 96 --block-size 256';
const NO_GPU = {
  GPU_SDK_BACKEND: undefined,
  GPU_SDK_HIP_LIBRARY: '/absent/hip.so',
  GPU_SDK_CUDA_LIBRARY: '/absent/cuda.so',
};
const ownCheck = (status: string) => `
  import { defineCheck } from '@gpu/check';
  export const checks = [defineCheck({
    id: 'site.own', title: 'Our own', module: import.meta.url,
    measure: async ({ device }) => device.info.units,
    judge: (units) => ({ status: '${status}', summary: units + ' units', expected: 'a', seen: 'b', advice: 'c' }),
  })];`;
for (const status of ['pass', 'warn', 'fail', 'skip', 'inconclusive'])
  project.write(`${status}.mjs`, ownCheck(status));
project.write('cut.json', project.text('check.json').slice(0, 2000));

describe('the exit status, and the code in the message', () => {
  it.each<[number, string, string?, NodeJS.ProcessEnv?]>([
    [0, '--version'],
    [0, 'check --load ./pass.mjs --only site'],
    [0, 'check --load ./warn.mjs --only site'],
    [1, 'check --load ./fail.mjs --only site'],
    [3, 'check --load ./skip.mjs --only site'],
    [4, 'check --load ./inconclusive.mjs --only site'],
    [1, 'check --load ./pass.mjs --only site --expect-devices 2'],
    [1, 'check --only coop.too-large', '', { GPU_SDK_EMULATOR_FAULT: 'accept-oversized-grid' }],
    [2, 'check --only absent', 'unknown-check'],
    [2, 'check --load ./absent.mjs', 'bad-check-module'],
    [2, 'check --absent'],
    [2, 'absent'],
    [3, 'check', '', { GPU_SDK_EMULATOR_DEVICES: '0' }],
    [3, 'devices', 'no-device', NO_GPU],
    [0, 'devices --fallback emulator', '', NO_GPU],
    [0, '--fallback emulator devices', '', NO_GPU],
    [0, 'devices --backend emulator', '', { GPU_SDK_BACKEND: 'cuda' }],
    [0, `${NUMBERS} --min-occupancy 25%`],
    [1, `${NUMBERS} --min-occupancy 0.3`],
    [2, 'occupancy --arch abacus --registers 32', 'unknown-architecture'],
    [2, 'occupancy absent.so', 'file-not-found'],
    [2, 'occupancy kernels.sm_90.cubin --baseline check.json', 'invalid-baseline'],
    [7, 'cotenant --cus 0 -- node -e process.exit(7)'],
    [7, 'cotenant --cus 1 --arch gfx942 -- node -e process.exit(7)'],
    [1, 'cotenant --cus 1000 -- true'],
    [1, 'cotenant --cus 0 --timeout 0.2 -- sleep 60'],
    [2, 'cotenant --cus many -- true'],
    [1, 'cotenant sweep --cus 0 --repeats 1 -- false'],
    [2, 'coop devices.json', 'invalid-scenario'],
    [3, 'coop --device 9', 'no-device'],
    [2, 'oversub --strategy staged --access random', 'invalid-argument'],
    [2, 'oversub --size 1GiB --host-limit 1MiB', 'not-enough-host-memory'],
    [1, 'oversub --ratio 1.3 --passes 1', '', { GPU_SDK_EMULATOR_FAULT: 'lost-copy' }],
    [2, 'report cut.json', 'cut-off'],
    [2, 'report package.json', 'not-a-report'],
    [2, 'report check.json --output package.json/out.json', 'file-unwritable'],
    [2, 'compare check.json oversub-sweep.json', 'incomparable'],
    [2, 'fleet merge absent', 'file-not-found'],
    [0, 'fleet slurm --nodes gpu[1-2] --output-dir results --dry-run'],
  ])('is %i for gpu %s', async (...[expected, line, code = '', env]) => {
    const { status, stderr } = await project.gpu(line, env);
    expect(status, stderr).toBe(expected);
    expect(stderr).toContain(code);
  });

  it.each(['SIGINT', 'SIGTERM'] as const)('is 130 on %s', async (signal) => {
    const waiting = `require('fs').writeFileSync('${signal}', ''); setTimeout(() => {}, 60000)`;
    project.write(
      'waiting.mjs',
      ownCheck('pass').replace(
        'device.info.units',
        `(await import('node:fs')).writeFileSync('check-${signal}', '') ?? new Promise((end) => setTimeout(end, 60000))`,
      ),
    );
    for (const [args, marker] of [
      [['cotenant', '--cus', '1', '--', 'node', '-e', waiting], signal],
      [['check', '--load', './waiting.mjs', '--only', 'site'], `check-${signal}`],
    ] as [string[], string][]) {
      const { child, finished } = project.startGpu(args);
      await vi.waitUntil(() => project.exists(marker), 50_000);
      child.kill(signal);
      expect((await finished).status, args[0]).toBe(130);
    }
  });
});

describe('the environment', () => {
  const devices = async (env: NodeJS.ProcessEnv) =>
    JSON.parse((await project.gpu('devices --format json', env)).stdout).devices;

  it("sets the emulator's devices and their memory, and which are visible", async () => {
    const env = { GPU_SDK_EMULATOR_DEVICES: '3', GPU_SDK_EMULATOR_MEMORY: '32MiB' };
    const all = await devices(env);
    expect(all).toMatchObject([0, 1, 2].map((index) => ({ index, memoryBytes: 2 ** 25 })));
    expect(await devices({ ...env, HIP_VISIBLE_DEVICES: '2' })).toMatchObject([
      { index: 0, uuid: all[2].uuid },
    ]);
  });

  it('keeps every released setting and fault of the emulator, and refuses an unknown one', () => {
    const { checkSettings } = project.require('@gpu/emulator');
    const faults = recorded('exports')['@gpu/emulator'].faults.members.join(',');
    const settings = {
      FAULT: faults,
      DEVICES: '2',
      MEMORY: '1GiB',
      QUEUES: '4',
      FAIL: 'hipMalloc:3:2',
      USAGE: project.path('usage'),
    };
    const env = Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [`GPU_SDK_EMULATOR_${name}`, value]),
    );
    expect(checkSettings(env)).toBeUndefined();
    expect(checkSettings({ GPU_SDK_EMULATOR_ABSENT: '1' })).toBeTypeOf('string');
  });

  it('opens the HIP library that GPU_SDK_HIP_LIBRARY names', async () => {
    const library = project.require('@gpu/emulator').libraryPath();
    expect(await devices({ GPU_SDK_BACKEND: 'hip', GPU_SDK_HIP_LIBRARY: library })).toMatchObject([
      { units: 8 },
    ]);
  });

  it.each([
    ['GPU_SDK_CUDA_LIBRARY', 'cuda'],
    ['GPU_SDK_HIP_LIBRARY', 'hip'],
  ])('looks for the runtime where %s says', async (name, backend) => {
    const { status, stderr } = await project.gpu(`devices --backend ${backend}`, {
      [name]: '/absent/runtime.so',
    });
    expect([status, stderr]).toEqual([3, expect.stringContaining('/absent/runtime.so')]);
  });

  it.each([
    ['GPU_SDK_NVRTC_LIBRARY', 'sm_90'],
    ['GPU_SDK_HIPRTC_LIBRARY', 'gfx942'],
  ])('looks for the compiler where %s says', async (name, target) => {
    const { stdout } = await project.node(['compile.mjs', target], {
      [name]: '/absent/compiler.so',
      GPU_SDK_CACHE_DIR: project.path('no-cache'),
    });
    expect(stdout).toMatch(/^no-compiler[^]*\/absent\/compiler\.so/);
  });

  it('keeps compiled kernels in GPU_SDK_CACHE_DIR', async () => {
    await project.node(['compile.mjs', 'emu1'], { GPU_SDK_CACHE_DIR: project.path('cache') });
    expect(readdirSync(project.path('cache'))).not.toEqual([]);
  });

  it('tells a command how many units are held and free, and logs READY', async () => {
    const script = 'echo "held $GPU_SDK_HELD_UNITS, free $GPU_SDK_FREE_UNITS"';
    const { stdout } = await project.gpu([
      'cotenant',
      '--cus',
      '3',
      '--log',
      'hold.log',
      '--',
      'sh',
      '-c',
      script,
    ]);
    expect(stdout).toContain('held 3, free 5');
    expect(project.text('hold.log')).toContain('READY');
  });
});
