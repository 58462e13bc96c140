import { readSystemFile } from '@gpu/core/files';

/** How a GPU has been set up. A mode that is off, or that the driver does not report, is absent. */
export interface DeviceModes {
  /** Who may open the GPU: one process at a time, or none. */
  readonly computeMode?: 'exclusive-process' | 'prohibited';
  /** The device is one slice of an NVIDIA GPU, with this profile, such as `1g.10gb`. */
  readonly mig?: string;
  /** NVIDIA's Multi-Process Service runs several processes' kernels side by side, and may limit each one's units. */
  readonly mps?: boolean;
  /** The driver ends a kernel after a few seconds, as it does on a GPU that drives a display. */
  readonly watchdog?: boolean;
  /** How an AMD GPU's dies are divided into devices. `SPX` is one device, and `CPX` is one for each die. */
  readonly computePartition?: string;
  /** Into how many parts an AMD GPU's memory is divided, such as `NPS1` or `NPS4`. */
  readonly memoryPartition?: string;
  /** `HSA_CU_MASK` is set, so kernels may get fewer CUs than HIP reports. */
  readonly cuMask?: boolean;
}

/** A device's modes in words, such as `MIG 1g.10gb`. A whole GPU in its default modes has none. */
export function modeNames({ modes = {} }: { readonly modes?: DeviceModes }): string[] {
  const { mig, mps, computeMode, watchdog, computePartition, memoryPartition, cuMask } = modes;
  return [
    mig && `MIG ${mig}`,
    mps && 'MPS',
    computeMode && `${computeMode} mode`,
    watchdog && 'display watchdog',
    computePartition !== 'SPX' && computePartition && `${computePartition} partition`,
    memoryPartition !== 'NPS1' && memoryPartition && `${memoryPartition} memory`,
    cuMask && 'CU mask',
  ].filter((name) => typeof name === 'string');
}

/** The partitions of the AMD GPU at a PCI address. HIP has no call for them, and only some drivers have the files. */
export function amdPartitions(
  pciBusId: string,
  devices = '/sys/bus/pci/devices',
): Pick<DeviceModes, 'computePartition' | 'memoryPartition'> {
  const address = pciBusId.toLowerCase();
  // The driver puts a partition's number in the PCI function of its address, but only the GPU itself has files.
  const folders = [address, address.replace(/\.\d$/, '.0')].map((name) => `${devices}/${name}`);
  const read = (name: string): string | undefined =>
    folders
      .map((folder) => readSystemFile(`${folder}/${name}`).trim())
      .find((mode) => mode && mode !== 'UNKNOWN');
  return {
    computePartition: read('current_compute_partition'),
    memoryPartition: read('current_memory_partition'),
  };
}
