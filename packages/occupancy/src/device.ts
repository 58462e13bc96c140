export { countResident, type CountOptions, type Residency } from './device/census.js';
export { deviceArchitecture, type KernelLaunch, kernelOccupancy, kernelQuery } from './device/live-model.js';
export { discoverTopology, kernelClusterOccupancy, type Topology } from './device/topology.js';
