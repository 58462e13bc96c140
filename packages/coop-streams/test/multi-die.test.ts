import { readFileSync } from 'node:fs';
import { cooperativeGrid, renderCoop, runMode, runProbes, runScenario } from '@gpu/coop-streams';
import { openDevice } from '@gpu/hip-native';
import { deviceTopology } from '@gpu/occupancy/device';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';

process.env.GPU_SDK_EMULATOR_MODEL = 'multi-die';
afterEach(() => void vi.restoreAllMocks());

const once = { repeats: 1 };

async function open() {
  const device = await openDevice({ backend: 'emulator' });
  onTestFinished(() => device.dispose());
  return device;
}

it('gives a grid that meets its barrier, before the topology is known and after', async () => {
  const device = await open();
  const source = '#include <gpu/grid.h>\nextern "C" __global__ void meet() { cg::this_grid().sync(); }';
  const kernel = (await device.compile(source)).kernel('meet', []);
  for (let time = 0; time < 2; time++) {
    const grid = cooperativeGrid(kernel, { blockSize: 32 });
    expect([grid, kernel.maxCooperativeBlocks({ blockSize: 32 })]).toEqual([24 * 16, 30 * 16]);
    kernel.launch({ grid, block: 32, cooperative: true });
    await device.stream.synchronize({ timeoutMs: 20_000 });
    await deviceTopology(device);
  }
});

it('passes the half mode whichever die its queues start on', async () => {
  const device = await open();
  const firstDies = new Set();
  for (let run = 0; run < 3; run++) {
    const { results, timeline } = await runMode(device, 'half', once);
    expect(results[0].status).toBe('pass');
    expect(timeline.launches.map(({ blocks, peakBlocks }) => [blocks, peakBlocks])).toEqual([
      [204, 204],
      [204, 204],
      [144, 144],
    ]);
    firstDies.add(timeline.launches[2].blockUnit[0] >> 8);
  }
  expect(firstDies.size).toBe(3);
});

it('shows that a cooperative grid which the runtime accepts would have hung', async () => {
  const scenario = { launches: [{ name: 'a', kind: 'cooperative', blocks: 480 }] };
  const { results, timeline } = await runScenario(await open(), scenario, once);
  expect(results[0].status).toBe('warn');
  expect(timeline.statements.map(({ id }) => id)).toEqual(['cooperative-split']);
});

it('gives every pool whole clusters', async () => {
  const scenario = { launches: [{ name: 'a', kind: 'cluster', clusterSize: 5, blocks: '100%' }] };
  const { timeline } = await runScenario(await open(), scenario, once);
  expect(timeline.launches[0]).toMatchObject({ blocks: 12 * 30, peakBlocks: 12 * 30 });
});

it('runs the probes', async () => {
  const { results } = await runProbes(await open(), ['priority', 'barrier'], once);
  expect(results.map(({ status }) => status)).toEqual(['pass', 'pass']);
  expect(results[1].measurements).toHaveProperty('barrierAt192');
});

it('claims nothing of runs in which a new queue moved blocks', async () => {
  const device = await open();
  await deviceTopology(device);
  const making = setInterval(() => device.createStream().dispose(), 10);
  onTestFinished(() => clearInterval(making));
  const scenario = { launches: [{ name: 'a', blocks: 12, durationMs: 50 }] };
  const { results, timeline } = await runScenario(device, scenario, { repeats: 30 });
  expect(results[0]).toMatchObject({
    status: 'inconclusive',
    seen: 'a block of a was moved to another unit while it ran',
  });
  expect(timeline.statements).toEqual([]);
});

it('is inconclusive where other work holds a unit, and records no capacity', async () => {
  const device = await open();
  const source = `#include <gpu/prelude.h>
    extern "C" __global__ void stay(const gpu::u32* stop) {
      for (gpu::Deadline deadline(30000000000); !gpu::load_system(stop) && !deadline.passed();) gpu::sleep(100000);
    }`;
  const stay = (await device.compile(source)).kernel('stay', ['ptr']);
  const stop = await device.alloc(4, { kind: 'mapped' });
  stop.view(Uint32Array)[0] = 0;
  stay.launch({ grid: 1, block: 1, dynamicShared: 65536, stream: device.createStream() }, stop);
  const { results } = await runMode(device, 'full', once).finally(() => (stop.view(Uint32Array)[0] = 1));
  expect(results[0]).toMatchObject({ status: 'inconclusive', seen: 'only 29 of 30 units took a block' });
  expect(results[0].measurements).not.toHaveProperty('capacity');
});

it.each([2, -2, 1e6, -1e6])("fails nothing when one die's clock is off by %d ms", async (offsetMs) => {
  const device = await open();
  // The same kernels, but with a clock that is another on die 1.
  const skewed = `gpu::u64(gpu::clock() + 2000000000000ll + (gpu::unit_id() >> 8 == 1 ? ${offsetMs * 1e6}ll : 0))`;
  const source = readFileSync(new URL('../kernels/trace.hip', import.meta.url), 'utf8');
  const module = await device.compile(source.replaceAll('gpu::clock()', skewed));
  const load = device.kernels.bind(device);
  vi.spyOn(device, 'kernels').mockImplementation(async (url, signatures, options) =>
    String(url).endsWith('trace.hip')
      ? Object.fromEntries(
          Object.entries(signatures).map(([name, types]) => [name, module.kernel(name, types)]),
        )
      : load(url, signatures, options),
  );
  const seen = expect.stringContaining('the clocks of two dies differ by at least');

  const mode = await runMode(device, 'half', once);
  expect(mode.results[0]).toMatchObject({ status: 'warn', seen });
  expect(mode.timeline.statements).toEqual([]);
  const launches = [
    { name: 'a', blocks: 12 },
    { name: 'b', blocks: 12, waitFor: ['a'], delayMs: 1 },
  ];
  const report = await runScenario(
    device,
    { launches, expect: [{ after: ['b', 'a'] }] },
    { ...once, timeoutMs: 20_000 },
  );
  expect(report.results[0]).toMatchObject({ status: 'inconclusive', seen });
  expect(renderCoop(report)).toContain('INCONCLUSIVE');
});
