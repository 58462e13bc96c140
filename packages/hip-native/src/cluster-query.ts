import { GpuError } from '@gpu/core';
import { addon } from './addon.js';
import type { Context } from './context.js';
import { LAUNCH_CONFIG } from './driver/constants.js';
import { ATTRIBUTES_BYTES, writeAttributes, writeDim, writeShape, type Dim } from './launch-config.js';
import { requireObject } from './validate.js';

/** A question about clusters. */
export interface ClusterQuery {
  readonly block: Dim;
  /** The size of a cluster, in blocks. A kernel that requires a size needs none. */
  readonly cluster?: Dim;
  /** The default is one cluster. */
  readonly grid?: Dim;
  readonly dynamicShared?: number;
}

/**
 * Puts a query to the runtime. Only its types are checked, so that the runtime's own answer to a bad one shows.
 *
 * @param kernel - Gives what this runtime knows the kernel by.
 */
export function askAboutClusters(
  context: Context,
  call: 'occupancyClusters' | 'occupancyClusterSize',
  kernel: () => number,
  query: ClusterQuery,
): number {
  const { block, cluster, grid, dynamicShared = 0 } = requireObject('query', query);
  if (!context.library.has(call)) {
    throw new GpuError(
      'unsupported',
      `This runtime (${context.info.runtimeVersion}) has no cluster queries.`,
    );
  }
  const words = new Uint32Array(new ArrayBuffer(LAUNCH_CONFIG.size + ATTRIBUTES_BYTES));
  const bytes = new Uint8Array(words.buffer);
  writeAttributes(
    context,
    { words, address: addon().addressOf(bytes), offset: LAUNCH_CONFIG.size },
    { cluster },
    0,
  );
  const oneCluster = new Uint32Array(3);
  writeDim(oneCluster, 0, 'cluster', cluster ?? 1, 0);
  writeShape(
    words,
    grid ?? [oneCluster[0] || 1, oneCluster[1] || 1, oneCluster[2] || 1],
    block,
    dynamicShared,
  );
  return context.call(call, kernel(), bytes)[0];
}
