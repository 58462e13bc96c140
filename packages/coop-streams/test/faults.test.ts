import { runChecks } from '@gpu/check';
import { checks } from '@gpu/coop-streams';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { MODELS } from '../../hip-native/test/emulator/models.js';
import { onEmulator } from './emulated.js';

afterEach(() => void vi.unstubAllEnvs());

async function under(fault: string, id: string, options = {}) {
  vi.stubEnv('GPU_SDK_EMULATOR_FAULT', fault);
  return (await runChecks(checks, { backend: 'emulator', only: [id], options })).results;
}

describe.each(MODELS)('on the %s model', (model) => {
  beforeEach(() => void vi.stubEnv('GPU_SDK_EMULATOR_MODEL', model));

  it('passes every check, with the same capacities and policies in each run', async () => {
    const exact = async (only) => {
      const { results } = await runChecks(checks, { backend: 'emulator', only });
      expect(results.filter(({ status }) => status !== 'pass')).toEqual([]);
      return results.map(({ measurements: { capacity, policy } }) => [capacity?.value, policy?.value]);
    };
    // 8 units of 16 blocks; or 12 engines, of which the smallest has 2 such units.
    const capacity = model === 'default' ? 128 : 384;
    const all = await exact(['coop']);
    expect(all.slice(0, 4)).toEqual([[capacity, undefined], ...Array(3).fill([capacity, 'serialized'])]);
    expect(await exact(['coop.streams.half', 'coop.streams.full'])).toEqual(all.slice(2, 4));
  });

  it.each([
    ['accept-oversized-grid', 'coop.too-large', /(129|481) blocks of 32 threads are refused/, /^accepted$/],
    ['serialize-streams', 'coop.streams.least', /is at most 1.1/, /^1.50 .*took turns although both fitted/],
    ['serialize-streams', 'coop.streams.half', /is at most 1.1/, /^1.50/],
    [
      'concurrent-cooperative',
      'coop.streams.least',
      /is 1.8 to 2.2/,
      /^1.0\d .*overlapped while both fitted/,
    ],
    [
      'wrong-rank',
      'coop.grid.getters',
      /grid 2, block 64, thread \(63, 0, 0\) of block \(1, 0, 0\): thread_rank\(\) is 127/,
      /^126$/,
    ],
    ['leaky-barrier', 'coop.grid.sync', /the straggler's ticket in round 1 of 2 is 1/, /^2$/],
    ['stale-barrier', 'coop.grid.sync', /of block \(1, 0, 0\) wrote before barrier 1 of 2 is 65/, /^0$/],
  ])('%s fails %s', async (fault, id, expected, seen) => {
    const [result] = await under(fault, id);
    expect(result.status).toBe('fail');
    expect(result.expected).toMatch(expected);
    expect(result.seen).toMatch(seen);
  });

  it("lets the caller replace the vendor's policy, and reports the one seen", async () => {
    const concurrent = await under('concurrent-cooperative', 'coop.streams', { expect: 'concurrent' });
    expect(concurrent.map(({ status, measurements }) => [status, measurements.policy.value])).toEqual([
      ['pass', 'concurrent'],
      ['pass', 'serialized'],
      ['pass', 'serialized'],
    ]);
    const [serialized] = await under('', 'coop.streams.least', { expect: 'concurrent' });
    expect(serialized.status).toBe('fail');
    expect(serialized.advice).toContain('--expect serialized');
  });

  it('skips where there is no cooperative launch', async () => {
    const results = await under('no-cooperative-launch', 'coop');
    expect(results.map(({ status }) => status)).toEqual(Array(6).fill('skip'));
  });

  it('warns of a grid that the runtime accepts and that does not fit, and does not hang on it', async () => {
    const [result] = await under('overreport-occupancy', 'coop.too-large');
    expect(result).toMatchObject({
      status: 'warn',
      seen: expect.stringMatching(/^(128|3[89]\d) were, as the occupancy model predicts/),
    });
  });

  it('does not simply pass ratios of cooperative grids that were never resident as a whole', async () => {
    const [result] = await under('overreport-occupancy', 'coop.streams.full');
    expect(result).toMatchObject({
      status: 'warn',
      summary: expect.stringContaining('never on the device as a whole'),
      seen: expect.stringMatching(/^at most (128|3[89]\d) were/),
    });
  });

  it("takes the model's grid where the runtime's is too large", async () => {
    const grids = await onEmulator(
      { FAULT: 'overreport-occupancy' },
      `const kernel = (await device.compile('extern "C" __global__ void k() {}')).kernel('k', []);
     return [kernel.maxCooperativeBlocks({ blockSize: 256 }), coop.cooperativeGrid(kernel, { blockSize: 256 })];`,
    );
    expect(grids).toEqual(model === 'default' ? [72, 64] : [270, 192]);
  });

  it('names the shape, the thread and both values in a failed conformance run', async () => {
    const { passed, failures } = await onEmulator(
      { FAULT: 'wrong-rank' },
      'return coop.gridConformance(device, { shapes: [{ grid: [2, 3, 2], block: [4, 5] }], rounds: [2] });',
    );
    expect(passed).toBe(false);
    const place = { shape: 'grid 2×3×2, block 4×5', thread: 'thread (3, 4, 0) of block (1, 2, 1)' };
    expect(failures).toEqual([{ ...place, what: 'thread_rank()', expected: '239', seen: '238' }]);
  });

  it.each([
    [{}, 128, true],
    [{ QUEUES: '4' }, 4, true],
    [{ FAULT: 'single-queue' }, 1, false],
    [{ FAULT: 'ignore-priority' }, 128, false],
  ])(
    'probes an emulator with %j: %i streams at once, priority honoured %s',
    async (settings, streams, honoured) => {
      const { results } = await onEmulator(
        settings,
        "return coop.runProbes(device, ['queues', 'priority'], { repeats: 1 });",
      );
      expect(results[0].measurements.concurrentStreams.value).toBe(
        Math.min(streams, model === 'default' ? 128 : 32),
      );
      expect(results[1].measurements.priorityHonoured.value).toBe(honoured);
    },
  );
});
