import { invalid } from '@gpu/core';
import { GpuError, type BlockQuery, type Device, type Kernel } from '@gpu/hip-native';
import { cooperativeUnits, kernelOccupancy } from '@gpu/occupancy/device';

/** The reason to skip a check or a probe that launches cooperatively, if there is one. */
export function skipWithoutCooperativeLaunch({ info }: Pick<Device, 'info'>): string | undefined {
  return info.capabilities.cooperativeLaunch ? undefined : 'the device has no cooperative launch';
}

export function requireCooperativeLaunch({ info }: Device): void {
  if (info.capabilities.cooperativeLaunch) return;
  throw new GpuError('unsupported', `${info.name} has no cooperative launch.`);
}

/** The blocks for each unit that the runtime allows a cooperative launch. */
export function runtimeBlocksPerUnit(kernel: Kernel, query: BlockQuery): number {
  return kernel.maxCooperativeBlocks(query) / kernel.device.info.units;
}

/** The blocks that are certain to fit on the device at once, by both the runtime and the model. */
export function residentBlocks(kernel: Kernel, query: BlockQuery): number {
  const runtime = runtimeBlocksPerUnit(kernel, query);
  const { blockSize, dynamicShared = 0 } = query;
  const model = runtime && kernelOccupancy(kernel, { blockSize, dynamicShared }).blocksPerUnit;
  return Math.min(runtime, model) * cooperativeUnits(kernel.device);
}

/**
 * The largest grid, in blocks, with which a cooperative launch of this kernel is safe on its device. HIP can accept
 * a larger one, which then hangs at its barrier. It is 0 if not even one such block fits.
 *
 * It launches nothing. On AMD it may give fewer blocks than it could until `deviceTopology` of
 * `@gpu/occupancy/device` has found how uneven the shader engines are.
 */
export function cooperativeGrid(kernel: Kernel, query: BlockQuery): number {
  if (typeof kernel?.maxActiveBlocks !== 'function') throw invalid('kernel', 'a Kernel', typeof kernel);
  requireCooperativeLaunch(kernel.device);
  return residentBlocks(kernel, query);
}
