/** How many of the free units a kernel that fills the device can use. */
import type { Device, DeviceInfo } from '@gpu/hip-native';
import { contentionBound } from '@gpu/occupancy';
import { dealsInTurn, deviceArchitecture, deviceTopology } from '@gpu/occupancy/device';
import { visitUnits } from '../hold/visit.js';

/**
 * The ids of the units in each group that the model counts by: GPCs on NVIDIA, and dies on AMD. They are unknown if
 * other work hides some units, and under MPS, where the clusters that find them might wait for ever.
 */
export async function modelGroups(device: Device): Promise<number[][] | undefined> {
  const { info } = device;
  if (info.modes?.mps) return undefined;
  const hasGroups = info.capabilities.clusterLaunch || dealsInTurn(info);
  const topology = hasGroups ? await deviceTopology(device) : undefined;
  const groups = topology
    ? topology[topology.pools.length > 1 ? 'dies' : 'groups']
    : [await visitUnits(device, { sharedBytes: 0 })];
  return groups.flat().length === info.units ? groups : undefined;
}

export function lostInGroups(groups: readonly number[][], lost: readonly number[]): number[] {
  return groups.map((group) => group.filter((unit) => lost.includes(unit)).length);
}

/** cuBLAS and cuDNN mostly launch clusters of two blocks, where there are clusters. */
const usualClusterSize = ({ vendor, capabilities }: DeviceInfo): number =>
  vendor === 'nvidia' && capabilities.clusterLaunch ? 2 : 1;

/** The units left for a kernel whose blocks each fill one. Clusters strand some, and on AMD the fullest die sets the pace. */
export function usableUnits(
  info: DeviceInfo,
  groups: readonly number[][],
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
    groups: groups.map((group) => group.length),
    held: lostInGroups(groups, lost),
  }).usableUnits;
}
