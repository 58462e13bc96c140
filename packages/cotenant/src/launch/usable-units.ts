/** How many of the free units a kernel that fills the device can use. */
import type { Device, DeviceInfo } from '@gpu/hip-native';
import { contentionBound, type ContentionQuery } from '@gpu/occupancy';
import { dealsInTurn, deviceArchitecture, deviceTopology } from '@gpu/occupancy/device';
import { visitUnits } from '../hold/visit.js';

/** The groups that the model counts by. */
export interface ModelGroups {
  /** The ids of each one's units. */
  readonly ids: readonly number[][];
  readonly dealtInTurn: boolean;
}

/** They are unknown if other work hides some units, and under MPS, where the clusters that find them might wait for ever. */
export async function modelGroups(device: Device): Promise<ModelGroups | undefined> {
  const { info } = device;
  if (info.modes?.mps) return undefined;
  const hasGroups = info.capabilities.clusterLaunch || dealsInTurn(info);
  const topology = hasGroups ? await deviceTopology(device) : undefined;
  const dealtInTurn = topology !== undefined && topology.pools.length > 1;
  // AMD's dies are known to take turns. That their shader engines do is less sure, so a profile counts by dies too.
  const kind = !dealtInTurn ? 'groups' : info.arch.startsWith('gfx') ? 'dies' : 'pools';
  const ids = topology?.[kind] ?? [await visitUnits(device, { sharedBytes: 0 })];
  return ids.flat().length === info.units ? { ids, dealtInTurn } : undefined;
}

/** A loss of these units, as the model takes it. */
export function lossOf(
  { ids, dealtInTurn }: ModelGroups,
  lost: readonly number[],
): Pick<ContentionQuery, 'groups' | 'held' | 'dealtInTurn'> {
  const held = ids.map((group) => group.filter((unit) => lost.includes(unit)).length);
  return { groups: ids.map(({ length }) => length), held, dealtInTurn };
}

/** cuBLAS and cuDNN mostly launch clusters of two blocks, where there are clusters. */
const usualClusterSize = ({ vendor, capabilities }: DeviceInfo): number =>
  vendor === 'nvidia' && capabilities.clusterLaunch ? 2 : 1;

/** The units left for a kernel whose blocks each fill one. Clusters strand some, and on AMD the fullest die sets the pace. */
export function usableUnits(
  info: DeviceInfo,
  groups: ModelGroups,
  lost: readonly number[],
  clusterSize: number = usualClusterSize(info),
): number {
  return contentionBound({
    arch: deviceArchitecture({ info }),
    blockSize: info.waveSize,
    registers: 0,
    dynamicShared: info.limits.sharedPerBlock,
    gridSize: clusterSize,
    clusterSize,
    nonPortable: true,
    ...lossOf(groups, lost),
  }).usableUnits;
}
