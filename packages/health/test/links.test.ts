import { runChecks } from '@gpu/check';
import { checks } from '@gpu/health';
import { openDevice, type PeerLink } from '@gpu/hip-native';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { judgeLinks } from '../src/links/judge.js';
import { measureLinks, type LinkEnd } from '../src/links/measure.js';

afterEach(() => vi.unstubAllEnvs());

async function onEmulator(devices: number, fault?: string) {
  vi.stubEnv('GPU_SDK_EMULATOR_DEVICES', String(devices));
  vi.stubEnv('GPU_SDK_EMULATOR_FAULT', fault);
  return (await runChecks(checks, { only: ['health.links'] })).results;
}

describe.each([undefined, 'multi-die'])('on the emulator with the model %s', (model) => {
  it.each([
    ['slow-link@1', 'slow', /^GPU 1 to GPU 2: [\d.]+ GB\/s, where like links have/],
    ['no-link@1', 'absent', /^GPU 1 to GPU 2: no peer access/],
    ['corrupt-link@1', 'corrupting', /^GPU 1 to GPU 2: 6 wrong words, the first at offset 0x\w+ in/],
  ])('%s fails both ends of the pair, and no other GPU', async (fault, kind, seen) => {
    vi.stubEnv('GPU_SDK_EMULATOR_MODEL', model);
    const results = await onEmulator(4, fault);
    expect(results.map(({ status }) => status)).toEqual(['pass', 'fail', 'fail', 'pass']);
    expect(results[2]).toMatchObject({
      summary: `the link between GPU 1 and GPU 2 is ${kind}`,
      seen: expect.stringMatching(seen),
    });
    const { table } = results[1]!.evidence![0] as { table: { rows: { status?: string }[][] } };
    const marked = table.rows.flatMap((row, from) =>
      row.flatMap((cell, at) => (cell?.status ? `${from}>${at - 1}` : [])),
    );
    expect(marked).toEqual(['1>2', '2>1']);
  });

  it("passes sound links, at the emulator's 8 GB/s less its latency", async () => {
    vi.stubEnv('GPU_SDK_EMULATOR_MODEL', model);
    for (const { status, measurements } of await onEmulator(3)) {
      expect(status).toBe('pass');
      const { value } = measurements.slowestDirectLink as { value: number };
      expect(value).toBeGreaterThan(7);
      expect(value).toBeLessThanOrEqual(8.001);
    }
  });
});

it('skips one GPU, and passes two that have no peer access', async () => {
  expect(await onEmulator(1)).toMatchObject([{ status: 'skip' }]);
  expect(await onEmulator(2, 'no-link')).toMatchObject(
    Array(2).fill({ status: 'pass', summary: expect.stringContaining('through the host') }),
  );
});

it('does not blame a link for a GPU that loses its own copies', async () => {
  const results = await onEmulator(3, 'lost-copy@2');
  expect(results.map(({ status }) => status)).toEqual(['pass', 'pass', 'fail']);
  expect(results[2]!.summary).toContain('no other GPU involved');
});

type Wiring = (from: number, to: number) => [kind: PeerLink['kind'], gbPerSecond: number, rank?: number];

/** The first letter of each GPU's status. */
function statuses(
  count: number,
  wiring: Wiring,
  end: (gpu: number) => Partial<LinkEnd> = () => ({}),
): string {
  const gpus = [...Array(count).keys()];
  const ends = gpus.map((index) => ({
    index,
    model: 'A',
    arch: 'sm_90',
    card: `${index}`,
    busy: false,
    ...end(index),
  }));
  const links = gpus.flatMap((from) =>
    gpus.flatMap((to) => {
      const [kind, median, rank = 0] = wiring(from, to);
      return from === to ? [] : { from, to, kind, rank, gbPerSecond: { median, spread: median / 100 } };
    }),
  );
  return gpus.map((gpu) => judgeLinks({ ends, links }, gpu).status[0]).join('');
}

const either =
  (gpu: number, bad: ReturnType<Wiring>): Wiring =>
  (from, to) =>
    from === gpu || to === gpu ? bad : ['direct', 370];
const bridged: Wiring = (from, to) => (from >> 1 === to >> 1 ? ['direct', 270] : ['pcie', 25]);

it.each<[string, number, Wiring, string]>([
  ['no peer access at all', 4, () => ['none', 11], 'pppp'],
  ['bridged pairs', 8, bridged, 'pppppppp'],
  ['a bridged pair beside a third GPU', 3, bridged, 'www'],
  [
    'five GPUs on one socket and three on the other',
    8,
    (a, b) => (a < 5 === b < 5 ? ['pcie', 25] : ['none', 9]),
    'pppppppp',
  ],
  [
    'a cube mesh with single and double links',
    8,
    (a, b) => ((a ^ b) === 4 ? ['direct', 48, 0] : (a ^ b) < 4 ? ['direct', 24, 1] : ['none', 9]),
    'pppppppp',
  ],
  ['PCIe that is slow between sockets', 4, (a, b) => ['pcie', a < 3 === b < 3 ? 25 : 5], 'wwww'],
  ['one GPU with slow links', 8, either(5, ['direct', 180]), 'wwwwwfww'],
  ['one of three GPUs with slow links', 3, either(1, ['direct', 180]), 'wfw'],
  ['one GPU that has fallen back to PCIe', 4, either(2, ['pcie', 25]), 'wwfw'],
  ['a link that is slow one way', 2, (from) => ['direct', from ? 90 : 270], 'ff'],
  ['links a quarter slower than the rest', 4, either(0, ['direct', 280]), 'pppp'],
])('judges a node with %s', (_, count, wiring, expected) => {
  expect(statuses(count, wiring)).toBe(expected);
});

it('does not fail a speed beside another process, nor hold unlike GPUs to each other', () => {
  expect(statuses(3, either(1, ['direct', 100]), (gpu) => ({ busy: gpu === 1 }))).toBe('iii');
  expect(statuses(5, either(4, ['none', 3]), (gpu) => ({ model: gpu === 4 ? 'display' : 'A' }))).toBe(
    'ppppp',
  );
  expect(statuses(5, either(4, ['direct', 50]), (gpu) => ({ card: gpu === 4 ? 'b' : 'a' }))).toBe('ppppp');
});

it('only warns of uneven links in a family that is wired unevenly', () => {
  // The eight dies of four MI250Xs: four links within a package, and two or one between packages.
  const widths = { '06': 2, '24': 2, '02': 1, '13': 1, '15': 1, '37': 1, '46': 1, '57': 1 };
  const mi250: Wiring = (a, b) => {
    const width = a >> 1 === b >> 1 ? 4 : widths[`${Math.min(a, b)}${Math.max(a, b)}`];
    return width ? ['direct', 37 * width, 1] : ['direct', 37, 2];
  };
  expect(statuses(8, mi250)).toContain('f');
  expect(statuses(8, mi250, () => ({ arch: 'gfx90a' }))).toMatch(/^[pw]*w[pw]*$/);
  const cubeCorner: Wiring = (a, b) => (a + b === 3 ? ['none', 9] : ['direct', 24]);
  expect(statuses(3, cubeCorner)).toBe('pff');
  expect(statuses(3, cubeCorner, () => ({ arch: 'sm_70' }))).toBe('pww');
});

it('says that the speed between two GPUs was held against nothing', async () => {
  for (const { summary } of await onEmulator(2, 'slow-link')) expect(summary).toContain('no other pair');
});

it('takes a GPU under MPS for one that other processes may be using', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_DEVICES', '2');
  await using plain = await openDevice({ backend: 'emulator', index: 0 });
  await using shared = await openDevice({ backend: 'emulator', index: 1 });
  Object.defineProperty(shared, 'info', { value: { ...shared.info, modes: { mps: true } } });
  const { ends } = await measureLinks({ devices: [plain, shared], scale: 0.01, progress() {} } as never);
  expect(ends.map(({ busy }) => busy)).toEqual([false, true]);
});
