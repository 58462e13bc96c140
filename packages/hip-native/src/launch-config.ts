import { Address } from './address.js';
import type { Context } from './context.js';
import { FLAGS, LAUNCH_ATTRIBUTE, LAUNCH_CONFIG } from './driver/constants.js';
import type { Stream } from './stream.js';
import { unknownOptionsCheck } from './unknown-options.js';
import { invalid } from './validate.js';

/** A size in one to three dimensions. */
export type Dim = number | readonly [x: number, y?: number, z?: number];

/** The shape of a launch. */
export interface LaunchConfig {
  /** In blocks. */
  readonly grid: Dim;
  /** In threads. */
  readonly block: Dim;
  /** Bytes of dynamic shared memory for each block. */
  readonly dynamicShared?: number;
  /** The default is the device's own, `device.stream`. */
  readonly stream?: Stream;
  /** Makes all blocks resident at once, so that they can meet at the grid barrier. */
  readonly cooperative?: boolean;
  /** The size of a cluster, in blocks. */
  readonly cluster?: Dim;
}

export const warnOfUnknownLaunchOptions: (config: LaunchConfig) => void = unknownOptionsCheck<LaunchConfig>(
  'A launch',
  { grid: true, block: true, dynamicShared: true, stream: true, cooperative: true, cluster: true },
);

const LARGEST = 2 ** 32 - 1;

function isSize(value: unknown, least: number): value is number {
  return typeof value === 'number' && value >>> 0 === value && value >= least;
}

/** Writes a size as three words. `least` is 0 only where a bad size is meant to reach the runtime. */
export function writeDim(words: Uint32Array, at: number, name: string, dim: Dim, least = 1): void {
  // This is kept small enough for V8 to inline into a launch.
  if (!isSize(dim, least)) return writeAxes(words, at, name, dim, least);
  words[at] = dim;
  words[at + 1] = words[at + 2] = 1;
}

function writeAxes(words: Uint32Array, at: number, name: string, dim: unknown, least: number): void {
  const [x, y = 1, z = 1]: unknown[] = Array.isArray(dim) && dim.length <= 3 ? dim : [];
  if (!(isSize(x, least) && isSize(y, least) && isSize(z, least))) {
    throw invalid(name, `an integer from ${least} to ${LARGEST}, or [x, y, z] of them`, dim);
  }
  words[at] = x;
  words[at + 1] = y;
  words[at + 2] = z;
}

/** The most threads that a grid has along one axis. */
export function longestAxis({ grid, block }: LaunchConfig): number {
  const words = new Uint32Array(6);
  writeDim(words, 0, 'grid', grid);
  writeDim(words, 3, 'block', block);
  return Math.max(...[0, 1, 2].map((axis) => words[axis]! * words[axis + 3]!));
}

/** Writes the vendors' launch configuration at the start of `words`, all but its stream and attributes. */
export function writeShape(words: Uint32Array, grid: Dim, block: Dim, dynamicShared: number): void {
  writeDim(words, LAUNCH_CONFIG.grid / 4, 'grid', grid);
  writeDim(words, LAUNCH_CONFIG.block / 4, 'block', block);
  if (!isSize(dynamicShared, 0))
    throw invalid('dynamicShared', `an integer from 0 to ${LARGEST}`, dynamicShared);
  words[LAUNCH_CONFIG.shared / 4] = dynamicShared;
}

/** Room for the attributes that {@link writeAttributes} writes. */
export const ATTRIBUTES_BYTES = 2 * LAUNCH_ATTRIBUTE.size;

/** Writes the configuration's attributes `offset` bytes into `words`, which lie at `address`. */
export function writeAttributes(
  context: Context,
  { words, address, offset }: { words: Uint32Array; address: number; offset: number },
  { cluster, cooperative }: Pick<LaunchConfig, 'cluster' | 'cooperative'>,
  leastClusterSize = 1,
): void {
  let count = 0;
  const add = (id: number): number => {
    const start = offset + count++ * LAUNCH_ATTRIBUTE.size;
    words[(start + LAUNCH_ATTRIBUTE.id) / 4] = id;
    return (start + LAUNCH_ATTRIBUTE.value) / 4;
  };
  if (cluster !== undefined) {
    writeDim(words, add(context.constant(FLAGS.launchClusterSize)), 'cluster', cluster, leastClusterSize);
  }
  if (cooperative) words[add(context.constant(FLAGS.launchCooperative))] = 1;
  new Address(address + offset).writeTo(words, LAUNCH_CONFIG.attributes / 4);
  words[LAUNCH_CONFIG.count / 4] = count;
}
