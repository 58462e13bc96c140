import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sweepCommand } from '@gpu/cotenant';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { gpu, gpuBin, startNode } from '../../../tools/testing/cli.js';
import { isRunning } from '../../../tools/testing/processes.js';
import { program, toolchain } from '../../../tools/testing/toolchains.js';
import { buildMockGpu } from '../../inject/test/mock-gpu.js';

const compiler = program('g++');
// The hold's PTX comes from it, when the package is built or else now.
const nvrtc = toolchain('cuda-12.1', 'lib/libnvrtc.so.12');

describe.skipIf(!compiler || !nvrtc)('the injected hold, on a mock driver', () => {
  let mock, log;
  beforeAll(async () => {
    mock = await buildMockGpu(compiler);
    mock.env.GPU_SDK_NVRTC_LIBRARY = nvrtc;
    log = join(mock.folder, 'log');
  }, 240_000);
  afterAll(() => mock.remove());

  const launcher = (flags, command) => ['cotenant', '--cus', '3', '--log', log, ...flags, '--', ...command];
  const refusal = (flags, command, env) => gpu(launcher(flags, command), { env: { ...mock.env, ...env } });

  async function run(steps, flags = [], env = {}) {
    const result = await refusal(['--format', 'json', ...flags], [mock.program, ...steps.split(' ')], env);
    const counts = [...result.stderr.matchAll(/^contended: (\d+)/gm)].map((match) => Number(match[1]));
    return { ...result, ...JSON.parse(result.stdout).contention, truth: counts.reduce((a, b) => a + b, 0) };
  }

  it.each([
    ['a lone first launch', 'slow sync', 1],
    ['lazy loading', 'slow new-kernel slow ask launch sync', 4],
    ['frees', 'slow free slow free', 2],
    ['a call that it does not know', 'slow later-call launch sync', 2],
    ['a wait that it cannot foresee', 'slow hidden-wait launch sync', 2],
    ['a destroyed stream', 'destroyed-stream sync', 1],
    ["another thread's default stream", 'thread-stream sync', 1],
    ['threads that launch and free', 'launch threads', 81],
    ['a capture and its graph', 'slow graph sync', 4],
    ['a cooperative grid that fits', 'fitting-grid fitting-grid sync', 2],
    ['a fork', 'slow fork launch sync', 2],
    ["a call for another GPU, which this one's kernel waits for", 'connect-other sync', 2],
    ['a call with which NCCL connects, which a kernel waits for', 'connect-own sync', 2],
    ['a child process', 'launch until-free child launch sync', 3],
  ])('keeps every kernel contended through %s', async (_, steps, kernels) => {
    expect(await run(`init ${steps}`)).toMatchObject({
      status: 0,
      verdict: 'contended',
      units: [5, 6, 7],
      launches: { total: kernels, held: kernels },
      truth: kernels,
    });
  });

  it.each([
    ['a full cooperative grid', 'slow full-grid launch', { held: 2, tooLarge: 1 }],
    ['one made with attributes', 'slow full-grid-ex', { held: 1, tooLarge: 1 }],
    ['one in a graph', 'slow full-grid-graph', { held: 1, tooLarge: 3 }],
    ['a kernel whose stack must grow', 'slow large-stack', { held: 1, blocked: 1 }],
    ['the first kernel to print', 'slow printf launch', { held: 2, blocked: 1 }],
    ['the first kernel to allocate', 'slow malloc launch', { held: 2, blocked: 1 }],
    ['a launch beside a capture', 'launch-in-capture', { held: 3, besideCapture: 1 }],
  ])('lets %s run alone, and says so', async (_, steps, launches) => {
    const result = await run(`init ${steps} sync`);
    expect(result).toMatchObject({ status: 0, verdict: 'partial', launches, truth: launches.held });
    expect(result.stderr).toMatch(/WARNING: .* had the whole GPU\. This is not a contended measurement/);
  });

  it('reports the units, the launches and the kernels with no shared memory, and logs READY once', async () => {
    const { stderr } = await run('init launch sync launch other-device sync');
    expect(stderr).toContain('held 3 of 8 units (ids 5-7)');
    expect(stderr).toContain('2 of 3 launches ran beside the hold; 1 on another device');
    expect(stderr).toContain('kernels with no shared memory were kept out too');
    expect(readFileSync(log, 'utf8')).toMatch(/^READY.*\n$/);
  });

  it('leaves the pause of --grace out of the wall time', async () => {
    const start = performance.now();
    const { stdout, verdict } = await run('init launch sync', ['--grace', '3']);
    expect(verdict).toBe('contended');
    expect(JSON.parse(stdout).wallMs).toBeGreaterThan(0);
    expect(performance.now() - start - JSON.parse(stdout).wallMs).toBeGreaterThan(3000);
  });

  it('is up before an event that starts a timing', async () => {
    expect((await run('init launch sync event')).stderr).toContain('held at the event: 3');
  });

  it('gives back all that it made before a context is reset', async () => {
    const result = await run('init launch reset launch sync');
    expect(result).toMatchObject({ truth: 2, stderr: expect.stringContaining('live: 0') });
  });

  it('keeps the count of a program that is killed', async () => {
    expect(await run('init launch launch die')).toMatchObject({ status: 137, launches: { held: 2 } });
  });

  it.each([
    ['its lease runs out', 'endless sync', ['--lease', '0.2']],
    ['a call waits for it with the lock of the driver', 'endless locked-wait', []],
  ])('fails the run when %s', async (_, steps, flags) => {
    const result = await run(`init ${steps}`, flags);
    expect(result).toMatchObject({ status: 1, verdict: 'ended-early', launches: { held: 1, cutShort: 1 } });
    expect(result.stderr).toContain('ERROR: The hold ended early.');
  });

  it('names a call that it held back for the whole lease, and does not advise a longer one', async () => {
    const { problem } = await run('init connect-unlisted sync', ['--lease', '0.3']);
    expect(problem).toMatch(/cuCallOfALaterDriver was held back .* no lease is long enough/);
  });

  it.each(['init', 'init other-device'])('says that "%s" never touched the GPU', async (steps) => {
    const result = await run(steps);
    expect(result).toMatchObject({ status: 0, verdict: 'gpu-unused', units: [] });
    expect(readFileSync(log, 'utf8')).toBe('');
    expect(result.stderr).not.toContain('kept out');
  });

  it('notices processes that hold at once', async () => {
    expect(await run('init endless child')).toMatchObject({ verdict: 'overlapped' });
  });

  it('lets the program finish when the hold cannot be made, and fails the run', async () => {
    const result = await run('init launch sync', [], { MOCK_OUT_OF_MEMORY: '1' });
    expect(result).toMatchObject({ status: 1, verdict: 'failed', launches: { blocked: 1 } });
    expect(result.stderr).toMatch(/contended: 0[^]*ERROR: Could not load .* CUDA_ERROR_OUT_OF_MEMORY/);
  });

  it.each(['profile init stay', 'init launch profile stay'])('stops beside a profiler: %s', async (steps) => {
    expect(await run(steps)).toMatchObject({
      status: 1,
      problem: expect.stringContaining('A profiler is using CUPTI'),
    });
  });

  it('stops when the CUPTI that it found does not work', async () => {
    const result = await run('init stay', [], { GPU_SDK_CUPTI_LIBRARY: mock.env.GPU_SDK_CUDA_LIBRARY });
    expect(result).toMatchObject({ status: 1, problem: expect.stringContaining('has no cuptiSubscribe') });
  });

  it.each([
    [['--binary', 'true'], ['echo', 'began'], {}, 'take turns on the whole GPU'],
    [['--binary', 'true'], ['echo', 'began'], { GPU_SDK_BACKEND: undefined }, 'take turns on the whole GPU'],
    [[], [], {}, 'A hold with no command is refused on NVIDIA'],
    [[], ['echo', 'began'], { GPU_SDK_CUPTI_LIBRARY: '/nowhere' }, 'CUPTI was not found'],
    [[], ['echo', 'began'], { CUDA_INJECTION64_PATH: '/nowhere' }, 'beside a profiler'],
    [[], ['/usr/bin/nsys', 'profile'], {}, 'the command is nsys'],
  ])('refuses %j %j with %j', async (flags, command, env, reason) => {
    const { status, stdout, stderr } = await refusal(flags, command, env);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(new RegExp(`^ERROR: .*${reason}`));
  });

  describe('in a mode', () => {
    const exclusive = () => ({ MOCK_ATTRIBUTE_20: '3', MOCK_EXCLUSIVE: join(mock.folder, 'context') });
    const mps = { MOCK_ATTRIBUTE_133: '1' };

    it("announces a display's watchdog before the program starts, and stores that", async () => {
      const { stderr, warnings } = await run('init launch sync', ['--lease', '0.9'], {
        MOCK_ATTRIBUTE_17: '1',
      });
      expect(stderr).toMatch(/^WARNING: The hold may run .* watchdog[^]*^running: /m);
      expect(warnings).toEqual([expect.stringContaining('watchdog')]);
    });

    it('finds the launches on a MIG slice, and names it', async () => {
      const result = await run('init launch sync', [], { MOCK_NAME: 'Mock GPU MIG 1g.10gb' });
      expect(result).toMatchObject({ verdict: 'contended', truth: 1 });
      expect(result.stderr).toContain("the device's modes: MIG 1g.10gb");
    });

    it('leaves a GPU in exclusive-process mode to the program', async () => {
      const result = await run('init launch sync', [], exclusive());
      expect(result).toMatchObject({ verdict: 'contended', truth: 1 });
      expect(result.stderr).toContain('exclusive-process mode');
    });

    it('says that holds add up under MPS, and not that they take turns', async () => {
      expect(await run('init endless child', [], mps)).toMatchObject({
        problem: expect.stringContaining('Under MPS their holds add up'),
        warnings: [expect.stringContaining('under MPS')],
      });
    });

    it('names the mode in which it refuses a separate holder', async () => {
      const reasonIn = async (env) => (await refusal(['--binary', 'true'], ['true'], env)).stderr;
      expect(await reasonIn(exclusive())).toContain('refused in exclusive-process mode');
      expect(await reasonIn(mps)).toContain('refused under MPS');
    });
  });

  it('ends the program, and so its hold, when the launcher is killed', async () => {
    const { child } = startNode([gpuBin, ...launcher([], [mock.program, 'init', 'endless', 'stay'])], {
      env: mock.env,
    });
    const pid = await new Promise((found) =>
      child.stdout.on('data', (text) => /pid (\d+)/.test(text) && found(Number(/pid (\d+)/.exec(text)[1]))),
    );
    child.kill('SIGKILL');
    await vi.waitUntil(() => !isRunning(pid), { timeout: 30_000 });
  });

  it('sweeps with a baseline that is injected and holds nothing', async () => {
    const options = {
      counts: [2],
      repeats: 1,
      metrics: ['contended: (\\d+)'],
      env: { ...process.env, ...mock.env },
    };
    const { series, details } = await sweepCommand(
      [mock.program, 'init', 'launch', 'full-grid', 'sync'],
      options,
    );
    expect(series[0].points).toMatchObject([
      { x: 0, median: 0, status: 'ok' },
      { x: 2, median: 1, status: 'inconclusive' },
    ]);
    expect(details.runs[0]).toMatchObject({
      method: 'injected',
      verdict: 'baseline',
      launches: { held: 2 },
      units: [],
    });
  });

  const sweepOf = (steps, options, env = {}) =>
    sweepCommand([mock.program, ...steps.split(' ')], {
      env: { ...process.env, ...mock.env, ...env },
      onWarning() {},
      ...options,
    });
  const causesOf = ({ kernels, points }) =>
    points.map(({ units, losses }) => [
      units,
      ...losses.map(
        ({ kernel, cause, slowdown }) => `${kernels[kernel].name} ${Number(slowdown.toFixed(6))} ${cause}`,
      ),
    ]);

  describe('with records', () => {
    it('names the kernel that gains a round, beside a hold and in a partition, and leaves out its own', async () => {
      const options = { counts: [2], methods: ['hold', 'partition'], repeats: 1, byKernel: true };
      const { details, findings } = await sweepOf('init train sync', options);
      expect(causesOf(details)).toEqual(Array(2).fill([2, 'wide 2 gained-round', 'narrow 1 unaffected']));
      expect(findings.join('\n')).toContain(
        '_set_sm_carveout_experimental(2), or in cuBLASLt set CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET to 6',
      );
    });

    it.each([
      ['one long launch of 41 that ran alone', 'small-launches slow-large-stack', 'partial', 40 / 140],
      ['one short launch of two that ran alone', 'slow large-stack', 'contended', 150 / 151],
    ])('counts time, and not launches: %s', async (_, steps, verdict, share) => {
      const { details } = await sweepOf(`init ${steps} sync`, { counts: [3], repeats: 1, byKernel: true });
      expect(details.runs[1]).toMatchObject({ verdict, heldKernelShare: expect.closeTo(share, 5) });
    });

    it("does not trust them after the program's own profiler took some", async () => {
      const { series } = await sweepOf('init train sync take-buffers train sync', {
        counts: [3],
        repeats: 1,
        byKernel: true,
      });
      expect(series[0].points[1]).toMatchObject({
        status: 'inconclusive',
        note: expect.stringContaining('torch.profiler'),
      });
    });

    it('changes the hold in one run of a program that never waits for its queue, and counts no launch of another visit', async () => {
      const { series, details } = await sweepOf('init train-on', { counts: [2, 5], oneRun: true });
      expect(series[0].points.map(({ samples }) => [...new Set(samples.map(Math.round))])).toEqual([
        [2000],
        [3000],
        [4000],
      ]);
      expect(causesOf(details)).toEqual([
        [2, 'wide 2 gained-round', 'narrow 1 unaffected'],
        [5, 'wide 3 gained-round', 'narrow 1 unaffected'],
      ]);
      expect(details.runs.map(({ units }) => units)).toEqual([[], [6, 7], [3, 4, 5, 6, 7]]);
    });

    it('does not call a kernel unaffected that never lost its units', async () => {
      const steps = `init ${'train full-grid '.repeat(3)}sync`;
      const { details } = await sweepOf(steps, { counts: [2], repeats: 1, byKernel: true });
      expect(causesOf(details)[0]).toContain('_Z5usualv 1 ran-alone');
    });

    it('stops one run when a profiler takes its records', async () => {
      const { series } = await sweepOf('init train take-buffers many stay', { counts: [2], oneRun: true });
      expect(series[0].points[1].note).toContain('torch.profiler');
    });

    it('gives up a point that stalls in one run, and finishes the others', async () => {
      const { series } = await sweepOf('init train-stalling', {
        counts: [2, 5],
        oneRun: true,
        timeoutMs: 50_000,
      });
      expect(series[0].points.map(({ status }) => status)).toEqual(['ok', 'ok', 'timeout']);
    });
  });

  describe('a partition', () => {
    const inPartition = (steps, env) => run(steps, ['--method', 'partition'], env);

    it('is the rest of a split, covers all threads and a reset, and is proved by ids', async () => {
      const result = await inPartition('init launch threads reset init launch sync');
      expect(result).toMatchObject({
        status: 0,
        verdict: 'contended',
        method: 'partition',
        units: [5, 6, 7],
        launches: { total: 82, held: 82 },
      });
      expect(result.stderr).toContain('a partition left out 3 of 8 units (ids 5-7)');
      expect(readFileSync(log, 'utf8')).toMatch(/^READY.* 5 units\n$/);
    });

    it('is rounded to what the driver offers, which the sweep and the program are told', async () => {
      const command = ['sh', '-c', '"$0" init launch sync; echo free $GPU_SDK_FREE_UNITS', mock.program];
      const options = { counts: [1, 2, 4], methods: ['partition'], repeats: 1, metrics: ['free (\\d+)'] };
      const { series, warnings } = await sweepCommand(command, {
        ...options,
        env: { ...process.env, ...mock.env },
        onWarning() {},
      });
      expect(series[0].points.map(({ x, median }) => [x, median])).toEqual([
        [0, 8],
        [2, 6],
        [5, 3],
      ]);
      expect(warnings).toContain('The driver offers no partition that lacks just 4 units, so it lacks 5.');
    });

    it('counts a launch on a stream of another context as outside it', async () => {
      expect(await inPartition('init launch foreign-stream sync')).toMatchObject({
        verdict: 'partial',
        launches: { held: 1, outsidePartition: 1 },
      });
    });

    it("waits for its graphs where the driver's own wait would not", async () => {
      expect((await inPartition('init graph sync-primary graph-ended')).stderr).toContain(
        'the graph has ended: 1',
      );
    });

    it('fails the run if a kernel in it gets other units', async () => {
      const result = await inPartition('init launch sync', { MOCK_LEAKY_PARTITION: '1' });
      expect(result).toMatchObject({
        status: 1,
        verdict: 'failed',
        problem: expect.stringContaining('ran on 8'),
      });
    });

    it('says what it refuses, when the program fails', async () => {
      expect((await inPartition('init launch fail')).stderr).toContain(
        "refuses a thread's own default stream",
      );
    });
  });

  it('warns when the GPU work is a small part of the wall time', async () => {
    const command = ['sh', '-c', `"$0" init launch sync; sleep 1`, mock.program];
    const { warnings } = await sweepCommand(command, {
      counts: [0],
      repeats: 2,
      env: { ...process.env, ...mock.env },
    });
    expect(warnings).toEqual([expect.stringContaining('The GPU work is a small part of the wall time')]);
  });
});
