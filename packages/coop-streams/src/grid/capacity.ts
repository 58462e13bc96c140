import { GpuError, type BlockQuery, type Device, type Kernel } from '@gpu/hip-native';
import { kernelOccupancy } from '@gpu/occupancy/device';
import { invalid } from '@gpu/report';

export function requireCooperativeLaunch({ info }: Device): void {
  if (info.capabilities.cooperativeLaunch) return;
  throw new GpuError('unsupported', `${info.name} has no cooperative launch.`);
}

/** The blocks that both the runtime and the model say fit on the device at once. */
export function residentBlocks(kernel: Kernel, query: BlockQuery): number {
  const runtime = kernel.maxCooperativeBlocks(query);
  const { blockSize, dynamicShared = 0 } = query;
  const model = runtime && kernelOccupancy(kernel, { blockSize, dynamicShared }).blocksPerUnit;
  return Math.min(runtime, model * kernel.device.info.units);
}

/**
 * The largest grid, in blocks, with which a cooperative launch of this kernel is safe on its device: the smaller
 * of the runtime's answer and the model's, since HIP can accept a grid that then hangs at its barrier. It is 0
 * if not even one such block fits.
 */
export function cooperativeGrid(kernel: Kernel, query: BlockQuery): number {
  if (typeof kernel?.maxActiveBlocks !== 'function') throw invalid('kernel', 'a Kernel', typeof kernel);
  requireCooperativeLaunch(kernel.device);
  return residentBlocks(kernel, query);
}
