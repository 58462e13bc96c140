import { decodeText, InputError } from '@gpu/report';
import { peek } from '../byte-source.js';
import type { KernelInfo } from '../kernel-info.js';
import { withFile } from './file-source.js';
import { nodeModule } from './node-modules.js';

const KERNEL_EXTENSION = /\.(cubin|hsaco)$/;
const MAX_METADATA_BYTES = 2 ** 20;
const NVIDIA_WARP_SIZE = 32;

const isCount = (value: unknown, least: number): value is number =>
  typeof value === 'number' && Number.isInteger(value) && value >= least && value < 2 ** 32;

function unusable(cause: string): InputError {
  return new InputError(
    'bad-triton-metadata',
    `${cause}, so the block size and dynamic shared memory are not known`,
  );
}

function parseMetadata(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text)) as Record<string, unknown>;
  } catch {
    throw unusable('the JSON beside it is not valid');
  }
}

/** Triton stated the cluster's dimensions until 3.5; since then a cluster is a row of `num_ctas` blocks. */
function clusterSize({
  cluster_dims,
  num_ctas,
}: Record<string, unknown>): [number, number, number] | undefined {
  const [x, y, z]: unknown[] = Array.isArray(cluster_dims) ? cluster_dims : [num_ctas, 1, 1];
  return isCount(x, 1) && isCount(y, 1) && isCount(z, 1) && x * y * z > 1 ? [x, y, z] : undefined;
}

/** Adds how Triton launches the kernel of `NAME.cubin` or `NAME.hsaco`, if its cache has `NAME.json` beside it. */
export async function addTritonLaunch(file: string, kernels: KernelInfo[]): Promise<void> {
  const path = file.replace(KERNEL_EXTENSION, '.json');
  if (path === file || !(await nodeModule('fs')).statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  const text = await withFile(path, (source) => decodeText(peek(source, 0, MAX_METADATA_BYTES), path));
  if (!text.includes('"num_warps"') && !text.includes('"shared"')) return;

  const metadata = parseMetadata(text);
  const { name, num_warps: warps, shared } = metadata;
  if (!isCount(warps, 1) || !isCount(shared, 0))
    throw unusable('the JSON beside it has no valid num_warps and shared');
  const launched = kernels.length === 1 ? kernels : kernels.filter((kernel) => kernel.name === name);
  const cluster = clusterSize(metadata);
  for (const kernel of launched) {
    // A size that the kernel itself requires also counts the extra warps of a warp-specialized kernel.
    kernel.blockSize ??= warps * (kernel.waveSize ?? NVIDIA_WARP_SIZE);
    kernel.dynamicShared = shared;
    if (cluster) kernel.requiredClusterSize ??= cluster;
  }
}
