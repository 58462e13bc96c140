import { groupBy } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';

/** The bits of a unit's id that name its die, and those that name its shader engine within the whole device. */
interface IdLayout {
  readonly dieMask: number;
  readonly poolMask: number;
}

/** The layouts of `gpu::unit_id()` in `<gpu/amd.h>`. The first row that matches the architecture applies. */
const AMD_LAYOUTS: readonly [arch: RegExp, layout: IdLayout][] = [
  [/^gfx125/, { dieMask: 0x1e00, poolMask: 0x1fe0 }],
  // In CU mode, bit 8 tells the two CUs of a WGP apart.
  [/^gfx1\d{3}/, { dieMask: 0, poolMask: 0xe0 }],
  [/./, { dieMask: 0xf00, poolMask: 0xfe0 }],
];
const ONE_POOL: IdLayout = { dieMask: 0, poolMask: 0 };

/** Whether the device may deal blocks to several pools in turn. If not, it is known to be one pool without discovery. */
export function dealsInTurn({ vendor }: Pick<DeviceInfo, 'vendor'>): boolean {
  return vendor === 'amd';
}

/** The dies and the pools that the ids name. */
export function arrangeUnits(
  info: Pick<DeviceInfo, 'vendor' | 'arch'>,
  units: readonly number[],
): { dies: number[][]; pools: number[][] } {
  const { dieMask, poolMask } = dealsInTurn(info)
    ? AMD_LAYOUTS.find(([arch]) => arch.test(info.arch))![1]
    : ONE_POOL;
  const by = (mask: number): number[][] => [...groupBy(units, (unit) => unit & mask).values()];
  return { dies: by(dieMask), pools: by(poolMask) };
}
