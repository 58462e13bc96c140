import { freemem } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { CheckContext } from '@gpu/check';
import { GpuError, roundDown, sumOf } from '@gpu/core';
import { Disposables, timeOnDevice, type Device, type Memory } from '@gpu/hip-native';
import { memoryKernels } from '../kernels.js';
import { memoryTests } from './patterns.js';
import { BLOCK_BYTES, Sweeper, type MemoryErrors } from './sweeper.js';

const LARGEST_BUFFER_BYTES = 16 * 2 ** 30;
/** The driver needs some memory to launch kernels. */
const SHARE_LEFT_FREE = 1 / 128;
/** Memory that is this much in pieces is not worth gathering. */
const SMALLEST_SHARE = 1 / 256;
/**
 * A driver wipes freed memory in the background, and no call says when it is done. Until then memory and copies are
 * slower, which the next check would take for the GPU's own speed. This allows for a slow wipe, of 100 GB/s.
 */
const WIPED_BYTES_PER_MS = 100e6;
/** A test is long enough to time once, and a repeat would count each wrong word again. */
const ONE_RUN = { warmUpMs: 0, maxRepeats: 1, queueAhead: false };

export interface MemoryData {
  totalBytes: number;
  freeBytes: number;
  wantedBytes: number;
  testedBytes: number;
  /** How many of `memoryTests` were run. */
  tests: number;
  /** Read and written, by all the passes. */
  movedBytes: number;
  ms: number;
  /** A word's `pass` is the index of its test in `memoryTests`. */
  errors?: MemoryErrors | undefined;
}

/** The free memory that a test may take. Where it is the host's, taking all of it would end other programs. */
export async function usableMemory(
  device: Device,
): Promise<Pick<MemoryData, 'totalBytes' | 'freeBytes'> & { usableBytes: number }> {
  await device.waitForFrees();
  const { freeBytes, totalBytes } = device.memoryInfo();
  // Node has `availableMemory`, which knows of cgroups, from 20.13.
  const hostBytes = device.info.memoryFromHost ? (process.availableMemory?.() ?? freemem()) : Infinity;
  return { freeBytes, totalBytes, usableBytes: Math.min(freeBytes * (1 - SHARE_LEFT_FREE), hostBytes / 2) };
}

async function gather(device: Device, wantedBytes: number, owner: Disposables): Promise<Memory<'device'>[]> {
  const buffers: Memory<'device'>[] = [];
  const smallest = Math.max(BLOCK_BYTES, Math.min(wantedBytes, LARGEST_BUFFER_BYTES) * SMALLEST_SHARE);
  for (let left = wantedBytes, size = LARGEST_BUFFER_BYTES; Math.min(size, left) >= smallest;) {
    size = Math.min(size, left);
    try {
      buffers.push(owner.use(await device.alloc(size)));
      left -= size;
    } catch (error) {
      if (!(error instanceof GpuError && error.code === 'out-of-memory')) throw error;
      // Another process may have taken memory meanwhile, and some must still be left.
      left = Math.min(left, roundDown((await usableMemory(device)).usableBytes, BLOCK_BYTES));
      size = roundDown(size / 2, BLOCK_BYTES);
    }
  }
  return buffers;
}

type MemoryContext = Pick<CheckContext, 'device' | 'scale' | 'progress'>;

async function testFreeMemory({ device, scale, progress }: MemoryContext): Promise<MemoryData> {
  // Code takes device memory too.
  await memoryKernels(device);
  const { usableBytes, ...memory } = await usableMemory(device);
  const wantedBytes = roundDown(usableBytes, BLOCK_BYTES);
  using owner = new Disposables();
  const buffers = await gather(device, wantedBytes, owner);
  const testedBytes = sumOf(buffers, ({ byteLength }) => byteLength);
  const tests = memoryTests.slice(0, Math.ceil(memoryTests.length * scale));
  const data = { ...memory, wantedBytes, testedBytes, tests: tests.length, movedBytes: 0, ms: 0 };
  if (testedBytes === 0) return data;

  using sweeper = await Sweeper.open(device, buffers);
  for (const [number, { name, passes }] of tests.entries()) {
    progress(`test ${number + 1} of ${tests.length}, ${name}`);
    const sweep = (): void => passes.forEach((pass) => sweeper.sweep(pass, number));
    data.ms += (await timeOnDevice(device, sweep, ONE_RUN)).medianMs;
    data.movedBytes += testedBytes * sumOf(passes, ({ expected, next }) => (expected && next ? 2 : 1));
  }
  return { ...data, errors: await sweeper.errors() };
}

export async function measureMemory(context: MemoryContext): Promise<MemoryData> {
  const data = await testFreeMemory(context);
  await context.device.waitForFrees();
  await setTimeout(data.testedBytes / WIPED_BYTES_PER_MS);
  return data;
}
