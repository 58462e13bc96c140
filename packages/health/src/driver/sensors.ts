import type { DeviceInfo } from '@gpu/hip-native';
import { AmdMonitor } from './amd-monitor.js';
import { known, type Fact, type Monitor, type SensorReading } from './monitor.js';
import { NvidiaMonitor } from './nvidia-monitor.js';

export type { SensorReading, Slowdown } from './monitor.js';

/** What a check that loads a GPU watches meanwhile. */
export interface Sensors {
  read(): SensorReading;
  /** For a process that has the device open. A container may hide the others, so 0 is no proof that there are none. */
  otherProcesses(): number | undefined;
  /** The most bytes a second that its PCIe link moves each way. A GPU may also have a faster link to its host. */
  pciePeak(): number | undefined;
}

export function openMonitor(info: DeviceInfo, sysfs = '/sys'): Fact<Monitor> {
  return (info.vendor === 'nvidia' ? NvidiaMonitor : AmdMonitor).open(info, sysfs);
}

/** Where the driver has no sensors, nothing is known. */
export function openSensors(info: DeviceInfo, sysfs?: string): Sensors {
  const monitor = known(openMonitor(info, sysfs));
  return {
    read: () => monitor?.sensors() ?? {},
    pciePeak: () => monitor && known(monitor.pciePeak()),
    otherProcesses() {
      // In a container the ids may be the host's, so this process is counted and not recognised. A list that lacks
      // even this one says nothing.
      const count = monitor && known(monitor.processes())?.length;
      return count ? count - 1 : undefined;
    },
  };
}
