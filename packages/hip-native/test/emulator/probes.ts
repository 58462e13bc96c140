import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { libraryPath } from '@gpu/emulator';
import { openDevice } from '@gpu/hip-native';
import { startNode } from '../../../../tools/testing/cli.js';
import type { Addon } from '../../src/addon.js';

/** Calls one of the emulator's functions as C would, and gives its status. */
function hip(name: string, ...values: (number | bigint | Uint8Array)[]): number {
  const addon: Addon = createRequire(import.meta.url)(`../../prebuilds/linux-${process.arch}/gpu.node`);
  const words = Float64Array.from(values, (value) =>
    value instanceof Uint8Array ? addon.addressOf(value) : Number(value),
  );
  return new addon.Context(0, 0, 0).call(
    addon.symbol(addon.open(libraryPath()), name),
    words,
    0,
    0,
    new Float64Array(13),
  )[0];
}

/** Opens the emulator with the kernels of probes.hip. */
export async function openProbes(index = 0) {
  const device = await openDevice({ backend: 'emulator', index });
  const source = readFileSync(new URL('./probes.hip', import.meta.url), 'utf8');
  const module = await device.compile(source);
  const staying = (name) => module.kernel(name, ['ptr', 'u32']);

  /** Launches each on a stream of its own, all at once, and gives each one's blocks. Times are nanoseconds. */
  async function trace(...launches) {
    const runs = [];
    for (const { kernel = 'light', ns = 1e6, priority = 0, dedicatedQueue = false, ...shape } of launches) {
      const stream = device.createStream({ priority, dedicatedQueue });
      const rows = await device.alloc(32 * shape.grid, { kind: 'mapped' });
      runs.push({ kernel: staying(kernel), ns, rows, config: { block: 32, ...shape, stream } });
    }
    // A timed event makes the emulator wait longer for the rest of the batch.
    device.stream.record({ timed: true }).dispose();
    for (const { kernel, ns, rows, config } of runs) kernel.launch(config, rows, ns);
    await Promise.all(runs.map(({ config }) => config.stream.synchronize()));
    return runs.map(({ rows, config }) => {
      const words = Array.from(rows.view(BigUint64Array), Number);
      const blocks = Array.from({ length: config.grid }, (_, block) => {
        const [start, end, unit, cluster] = words.slice(4 * block);
        return { start, end, unit, cluster };
      });
      rows.dispose();
      config.stream.dispose();
      const start = Math.min(...blocks.map((block) => block.start));
      const end = Math.max(...blocks.map((block) => block.end));
      const firstEnd = Math.min(...blocks.map((block) => block.end));
      return { blocks, start, end, residentAtOnce: blocks.filter((block) => block.start < firstEnd).length };
    });
  }

  const add = module.kernel('add', ['ptr', 'u32', 'u32']);
  return { device, module, staying, trace, add, hip, open: openProbes };
}

type Probes = Awaited<ReturnType<typeof openProbes>>;

/**
 * Runs a function in a new process, since the emulator reads its environment once and a lost device stays lost.
 * The function goes as text, so it can use nothing but its arguments. What it throws comes back as `{ code }`.
 */
export async function inProcess<Input>(
  env,
  body: string | ((probes: Probes, input: Input) => unknown),
  input?: Input,
) {
  const script = `
    import { openProbes } from ${JSON.stringify(fileURLToPath(import.meta.url))};
    const result = await openProbes()
      .then((probes) => (${body.toString()})(probes, ${JSON.stringify(input)}))
      .catch(({ code, statusName, message }) => ({ code, statusName, message }));
    console.log(JSON.stringify(result));`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  const finished = await startNode(args, { env, cwd: fileURLToPath(new URL('.', import.meta.url)) }).finished;
  const last = finished.stdout.trim().split('\n').at(-1);
  return { ...finished, result: finished.status === 0 ? JSON.parse(last) : undefined };
}
