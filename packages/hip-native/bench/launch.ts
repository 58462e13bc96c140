/**
 * What a launch costs the host, beside the same loop in C++, cuda.core and CuPy. It needs an NVIDIA GPU, the CUDA
 * toolkit and both Python packages. All four launch one cubin, in turns, on one core.
 */
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { compile, openDevice } from '@gpu/hip-native';
import { median, renderTable, robustSpread } from '@gpu/report';

const rounds = 25;
const batches = 21;
/** Fewer than the driver's queue holds, so that the loop never waits for the device. */
const launches = 500;
const targetRatio = 1.05;

const source = `extern "C" __global__ void scale(float* data, float factor, int count) {
  if (threadIdx.x < count) data[threadIdx.x] *= factor;
}`;

interface Contender extends Disposable {
  readonly name: string;
  /** The median cost of a launch over some batches, in µs. */
  round(): Promise<number>;
}

function peer(name: string, command: string, ...args: string[]): Contender {
  const child = spawn(command, [...args, `${batches}`, `${launches}`], {
    stdio: ['pipe', 'pipe', 'inherit'],
    timeout: 300_000,
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  child.stdin.on('error', () => {});
  return {
    name,
    async round() {
      pin(child.pid!);
      child.stdin.write('\n');
      const { value, done } = await lines.next();
      if (done) throw new Error(`The ${name} loop ended early.`);
      return Number(value);
    },
    [Symbol.dispose]: () => void child.stdin.end(),
  };
}

/** Cores differ by more than the margin that is being measured. */
const core = String(availableParallelism() - 1);

function pin(pid: number): void {
  execFileSync('taskset', ['-cp', core, `${pid}`]);
}

await using device = await openDevice({ backend: 'cuda' });
const cubin = await compile(source, device.info.arch);
const scale = (await device.loadModule(cubin)).kernel('scale', ['ptr', 'f32', 'i32']);
const data = await device.alloc(128);

function batch(): number {
  const start = performance.now();
  for (let i = 0; i < launches; i++) scale.launch({ grid: 1, block: 32 }, data, 1, 32);
  return ((performance.now() - start) * 1000) / launches;
}

using ours: Contender = {
  name: '@gpu/hip-native',
  async round() {
    pin(process.pid);
    const costs: number[] = [];
    while (costs.length < batches) {
      costs.push(batch());
      await device.stream.synchronize();
    }
    return median(costs);
  },
  [Symbol.dispose]() {},
};

const folder = mkdtempSync(join(tmpdir(), 'gpu-launch-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const [cubinFile, binary] = [join(folder, 'scale.cubin'), join(folder, 'launch')];
const peerFile = (name: string): string => fileURLToPath(new URL(`peers/${name}`, import.meta.url));
const toolkit = process.env.CUDA_HOME ?? '/usr/local/cuda';
writeFileSync(cubinFile, cubin);
const driver = (process.report.getReport() as { sharedObjects: string[] }).sharedObjects.find((path) =>
  path.includes('/libcuda.so'),
)!;
execFileSync('g++', ['-O3', `-I${toolkit}/include`, peerFile('launch.cc'), driver, '-o', binary], {
  timeout: 60_000,
});

using cpp = peer('C++, driver API', binary, cubinFile);
using cudaCore = peer('cuda.core', 'python3', peerFile('launch.py'), 'cuda.core', cubinFile);
using cupy = peer('CuPy', 'python3', peerFile('launch.py'), 'CuPy', cubinFile);

const samples = new Map([cpp, ours, cudaCore, cupy].map((contender) => [contender, [] as number[]]));
for (let round = -1; round < rounds; round++) {
  for (const [contender, costs] of samples) {
    const cost = await contender.round();
    if (round >= 0) costs.push(cost);
  }
}

const costOf = (contender: Contender): number => median(samples.get(contender)!);
const met =
  costOf(ours) <= targetRatio * costOf(cpp) && costOf(ours) < Math.min(costOf(cudaCore), costOf(cupy));
const rows = [...samples].map(([contender, costs]) => [
  contender.name,
  costOf(contender).toFixed(3),
  robustSpread(costs).toFixed(3),
  (costOf(contender) / costOf(cpp)).toFixed(3),
]);
console.log(`A launch with three arguments on ${device.info.name}, driver ${device.info.driverVersion}`);
console.log(renderTable({ columns: ['Caller', 'µs', 'Spread', 'Over C++'], rows }, 'text'));
console.log(
  `Target: at most ${targetRatio} × C++, and less than both Python libraries: ${met ? 'met' : 'MISSED'}`,
);
process.exitCode = met ? 0 : 1;
