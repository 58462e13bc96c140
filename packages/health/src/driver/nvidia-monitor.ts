import type { DeviceInfo } from '@gpu/hip-native';
import {
  derive,
  known,
  Unknown,
  type DriverFacts,
  type Fact,
  type HostLink,
  type Monitor,
  type Remapping,
  type SensorReading,
  type Slowdown,
} from './monitor.js';
import { NVML, NVML_LAYOUTS } from './nvml-tables.js';
import { Nvml, type NvmlCall } from './nvml.js';
import { pcieBytesPerSecond, slotWidth } from './pcie.js';
import { pciFolder } from './sysfs.js';

const SLOWDOWN_BITS: [Slowdown, number][] = [
  ['power-cap', NVML.nvmlClocksEventReasonSwPowerCap],
  ['thermal', NVML.nvmlClocksEventReasonSwThermalSlowdown],
  ['hardware', NVML.nvmlClocksThrottleReasonHwSlowdown],
  ['hardware-thermal', NVML.nvmlClocksThrottleReasonHwThermalSlowdown],
  ['power-brake', NVML.nvmlClocksThrottleReasonHwPowerBrakeSlowdown],
];

const RECOVERIES = new Map<number, string | false>([
  [NVML.NVML_GPU_RECOVERY_ACTION_NONE, false],
  [NVML.NVML_GPU_RECOVERY_ACTION_GPU_RESET, 'a reset of the GPU'],
  [NVML.NVML_GPU_RECOVERY_ACTION_NODE_REBOOT, 'a reboot of the node'],
  [NVML.NVML_GPU_RECOVERY_ACTION_DRAIN_P2P, 'an end to all traffic between GPUs'],
  [NVML.NVML_GPU_RECOVERY_ACTION_DRAIN_AND_RESET, 'a drain and then a reset of the GPU'],
]);

const RECOVERY_MEANS = new Map<number | undefined, DriverFacts['recoveryBy']>([
  [NVML.NVML_GPU_RECOVERY_ACTION_GPU_RESET, 'reset'],
  [NVML.NVML_GPU_RECOVERY_ACTION_DRAIN_AND_RESET, 'reset'],
  [NVML.NVML_GPU_RECOVERY_ACTION_NODE_REBOOT, 'reboot'],
]);

/** DCGM's limit, for the GPUs before Ampere, which retire pages and do not remap rows. */
const MOST_RETIRED_PAGES = 63;
const LIST_ROOM = 1024;

/** What NVML knows of one GPU. */
export class NvidiaMonitor implements Monitor {
  private constructor(
    private readonly nvml: Nvml,
    private readonly gpu: Fact<number>,
    /** A MIG slice has its own processes and memory. All else belongs to the whole GPU. */
    private readonly slice: Fact<number>,
    private readonly folder: string,
  ) {}

  static open({ pciBusId, uuid, modes }: DeviceInfo, sysfs: string): Fact<Monitor> {
    return derive(Nvml.open(), (nvml) => {
      // NVML numbers the GPUs in its own way, and takes no notice of CUDA_VISIBLE_DEVICES.
      const gpu = derive(nvml.call('nvmlInit_v2'), () =>
        nvml.number('nvmlDeviceGetHandleByPciBusId_v2', pciBusId),
      );
      if (gpu instanceof Unknown && nvml.alarms.size === 0) return gpu;
      const slice = modes?.mig ? nvml.number('nvmlDeviceGetHandleByUUID', uuid) : gpu;
      return new NvidiaMonitor(nvml, gpu, slice, pciFolder(sysfs, pciBusId));
    });
  }

  sensors(): SensorReading {
    const watts = (milliwatts: Fact<number>): number | undefined =>
      known(derive(milliwatts, (mw) => mw / 1000));
    const reasons = known(this.#number('nvmlDeviceGetCurrentClocksEventReasons'));
    return {
      clockMhz: known(this.#number('nvmlDeviceGetClockInfo', NVML.NVML_CLOCK_SM)),
      memoryClockMhz: known(this.#number('nvmlDeviceGetClockInfo', NVML.NVML_CLOCK_MEM)),
      // From Ampere on, the older call gives the mean of the last second.
      powerWatts:
        watts(this.#field(NVML.NVML_FI_DEV_POWER_INSTANT)) ?? watts(this.#number('nvmlDeviceGetPowerUsage')),
      powerLimitWatts: watts(this.#number('nvmlDeviceGetEnforcedPowerLimit')),
      temperatureC: known(this.#number('nvmlDeviceGetTemperature', NVML.NVML_TEMPERATURE_GPU)),
      slowdowns:
        reasons === undefined
          ? undefined
          : SLOWDOWN_BITS.flatMap(([name, bit]) => (reasons & bit ? [name] : [])),
    };
  }

  processes(call: NvmlCall = 'nvmlDeviceGetComputeRunningProcesses_v3'): Fact<number[]> {
    const { size, pid } = NVML_LAYOUTS.nvmlProcessInfo_t;
    const items = derive(this.slice, (slice) => this.nvml.list(call, [slice], size, LIST_ROOM));
    return derive(items, (list) => list.map((item) => item.readUInt32LE(pid)));
  }

  pciePeak(): Fact<number> {
    return derive(this.#number('nvmlDeviceGetMaxPcieLinkGeneration'), (generation) =>
      derive(this.#hostLink(), ({ fullWidth }) => pcieBytesPerSecond(generation, fullWidth)),
    );
  }

  facts(): DriverFacts {
    const { nvml, gpu } = this;
    const { nvmlEccSramErrorStatus_v1_t: sram, nvmlRepairStatus_v1_t: repair } = NVML_LAYOUTS;
    const errors = (type: number, counter: number): Fact<number> =>
      this.#number('nvmlDeviceGetTotalEccErrors', type, counter);
    const anyFlag = (call: NvmlCall, size: number, version: number, offsets: number[]): Fact<boolean> =>
      derive(
        derive(gpu, (handle) => nvml.struct(call, handle, size, version)),
        (struct) => offsets.some((offset) => struct.readUInt32LE(offset) !== 0),
      );
    const processes = this.processes();
    const recovery = this.#field(NVML.NVML_FI_DEV_GET_GPU_RECOVERY_ACTION);
    return {
      serial: derive(gpu, (handle) => nvml.text('nvmlDeviceGetSerial', handle)),
      firmware: derive(gpu, (handle) => nvml.text('nvmlDeviceGetVbiosVersion', handle)),
      uncorrectableErrors: errors(NVML.NVML_MEMORY_ERROR_TYPE_UNCORRECTED, NVML.NVML_VOLATILE_ECC),
      correctedErrors: errors(NVML.NVML_MEMORY_ERROR_TYPE_CORRECTED, NVML.NVML_VOLATILE_ECC),
      lifetimeUncorrectableErrors: errors(NVML.NVML_MEMORY_ERROR_TYPE_UNCORRECTED, NVML.NVML_AGGREGATE_ECC),
      remapping: derive(gpu, (handle) => this.#remapping(handle)),
      sramWornOut: anyFlag('nvmlDeviceGetSramEccErrorStatus', sram.size, NVML.nvmlEccSramErrorStatus_v1, [
        sram.bThresholdExceeded,
      ]),
      repairPending: anyFlag('nvmlDeviceGetRepairStatus', repair.size, NVML.nvmlRepairStatus_v1, [
        repair.bChannelRepairPending,
        repair.bTpcRepairPending,
      ]),
      recovery: derive(recovery, (action) => RECOVERIES.get(action) ?? `the recovery action ${action}`),
      recoveryBy: RECOVERY_MEANS.get(known(recovery)),
      hostLink: this.#hostLink(),
      linkReplays: this.#number('nvmlDeviceGetPcieReplayCounter'),
      nvlinks: this.#nvlinks(),
      processes: derive(processes, (ids) => ids.filter((id) => id !== process.pid)),
      unownedBytes: derive(processes, ({ length }) => (length > 0 ? 0 : this.#unownedBytes())),
      alarms: [...nvml.alarms],
    };
  }

  #number(call: NvmlCall, ...inputs: number[]): Fact<number> {
    return derive(this.gpu, (handle) => this.nvml.number(call, handle, ...inputs));
  }

  #field(id: number): Fact<number> {
    return derive(this.gpu, (handle) => this.nvml.field(handle, id));
  }

  #remapping(gpu: number): Fact<Remapping> {
    const rows = this.nvml.call('nvmlDeviceGetRemappedRows', gpu);
    if (!(rows instanceof Unknown)) {
      const [correctable = 0, uncorrectable = 0, pending, failed] = rows;
      return { count: correctable + uncorrectable, pending: pending !== 0, failed: failed !== 0 };
    }
    const retired = (cause: number): number | undefined =>
      known(this.nvml.list('nvmlDeviceGetRetiredPages', [gpu, cause], 8, LIST_ROOM))?.length;
    const single = retired(NVML.NVML_PAGE_RETIREMENT_CAUSE_MULTIPLE_SINGLE_BIT_ECC_ERRORS);
    const double = retired(NVML.NVML_PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR);
    const pending = known(this.#number('nvmlDeviceGetRetiredPagesPendingStatus'));
    if (single === undefined || double === undefined || pending === undefined) return rows;
    const count = single + double;
    return { count, pending: pending === NVML.NVML_FEATURE_ENABLED, failed: count >= MOST_RETIRED_PAGES };
  }

  #hostLink(): Fact<HostLink> {
    const slot = slotWidth(this.folder);
    const state = known(this.#number('nvmlDeviceGetPerformanceState'));
    const working = state !== undefined && state <= NVML.NVML_PSTATE_2;
    return derive(this.#number('nvmlDeviceGetCurrPcieLinkWidth'), (width) =>
      derive(this.#number('nvmlDeviceGetMaxPcieLinkWidth'), (most) => ({
        width,
        fullWidth: Math.min(most, slot ?? most),
        shouldBeFull: working && slot !== undefined,
      })),
    );
  }

  #nvlinks(): DriverFacts['nvlinks'] {
    const states = Array.from({ length: NVML.NVML_NVLINK_MAX_LINKS }, (_, link) =>
      this.#number('nvmlDeviceGetNvLinkState', link),
    );
    const total = states.filter((state) => !(state instanceof Unknown)).length;
    const up = states.filter((state) => state === NVML.NVML_FEATURE_ENABLED).length;
    return total > 0 ? { up, total } : (states[0] as Unknown);
  }

  #unownedBytes(): Fact<number> {
    if (known(this.processes('nvmlDeviceGetGraphicsRunningProcesses_v3'))?.length) return 0;
    const { size, total, reserved, free } = NVML_LAYOUTS.nvmlMemory_v2_t;
    const memory = derive(this.slice, (slice) =>
      this.nvml.struct('nvmlDeviceGetMemoryInfo_v2', slice, size, NVML.nvmlMemory_v2),
    );
    return derive(memory, (struct) =>
      Math.max(
        0,
        Number(
          struct.readBigUInt64LE(total) - struct.readBigUInt64LE(reserved) - struct.readBigUInt64LE(free),
        ),
      ),
    );
  }
}
