import { dirname, join } from 'node:path';
import { sumOf } from '@gpu/core';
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
} from './monitor.js';
import { newestGeneration, pcieBytesPerSecond, slotWidth } from './pcie.js';
import { entriesOf, pciFolder, readNumber, readText } from './sysfs.js';

const AMD_GPU_VENDOR = 0x1002;

const isAmdGpuPart = (folder: string): boolean => readNumber(join(folder, 'vendor')) === AMD_GPU_VENDOR;

/** What the amdgpu driver's files say of one GPU. They need no library, and do not change with ROCm's releases. */
export class AmdMonitor implements Monitor {
  readonly #hwmon: string;

  private constructor(
    private readonly info: DeviceInfo,
    private readonly folder: string,
    private readonly kfd: string,
  ) {
    this.#hwmon = join(folder, 'hwmon', known(entriesOf(join(folder, 'hwmon')))?.[0] ?? '');
  }

  static open(info: DeviceInfo, sysfs: string): Fact<Monitor> {
    const folder = pciFolder(sysfs, info.pciBusId);
    return isAmdGpuPart(folder)
      ? new AmdMonitor(info, folder, join(sysfs, 'class/kfd/kfd'))
      : new Unknown(`sysfs has no AMD GPU at ${info.pciBusId}`);
  }

  sensors(): SensorReading {
    const read = (name: string, divisor: number): number | undefined =>
      known(derive(readNumber(join(this.#hwmon, name)), (value) => value / divisor));
    // They are at the edge, the hottest spot and the memory. An MI300 has no first, and an APU only that.
    const [edge, hotspot, memory] = [1, 2, 3].map((sensor) => ({
      now: read(`temp${sensor}_input`, 1000),
      limit: read(`temp${sensor}_crit`, 1000),
    }));
    // The throttling bits in `gpu_metrics` are of no use, since RDNA 3 and 4 set the one for heat even when idle.
    const tooHot = [edge!, hotspot!, memory!].some(({ now = 0, limit }) => limit && now >= limit);
    return {
      clockMhz: read('freq1_input', 1e6),
      memoryClockMhz: read('freq2_input', 1e6),
      powerWatts: read('power1_input', 1e6) ?? read('power1_average', 1e6),
      powerLimitWatts: read('power1_cap', 1e6),
      temperatureC: hotspot!.now ?? edge!.now,
      slowdowns: tooHot ? ['thermal'] : undefined,
    };
  }

  /** Every process that has started HIP is listed for every GPU, so only those with a queue on this one count. */
  processes(): Fact<number[]> {
    const hasQueue = (pid: string, gpuId: number): boolean => {
      const queues = join(this.kfd, 'proc', pid, 'queues');
      return (known(entriesOf(queues)) ?? []).some(
        (queue) => readNumber(join(queues, queue, 'gpuid')) === gpuId,
      );
    };
    return derive(this.#gpuId(), (gpuId) =>
      derive(entriesOf(join(this.kfd, 'proc')), (pids) =>
        pids.filter((pid) => hasQueue(pid, gpuId)).map(Number),
      ),
    );
  }

  pciePeak(): Fact<number> {
    const generation = Math.min(newestGeneration(this.#card()), newestGeneration(dirname(this.#card())));
    return derive(this.#hostLink(), ({ fullWidth }) => pcieBytesPerSecond(generation, fullWidth));
  }

  facts(): DriverFacts {
    const { folder } = this;
    const text = (name: string): Fact<string> =>
      derive(readText(join(folder, name)), (value) => value || new Unknown('its file is empty'));
    const processes = this.processes();
    const partitioned = (this.info.modes?.computePartition ?? 'SPX') !== 'SPX';
    const used = partitioned
      ? new Unknown('the driver counts all partitions together')
      : readNumber(join(folder, 'mem_info_vram_used'));
    return {
      serial: text('serial_number'),
      firmware: text('vbios_version'),
      ...this.#errors(),
      remapping: this.#remapping(),
      hostLink: this.#hostLink(),
      linkReplays: readNumber(join(folder, 'pcie_replay_count')),
      processes: derive(processes, (ids) => ids.filter((id) => id !== process.pid)),
      unownedBytes: derive(processes, ({ length }) => (length > 0 ? 0 : used)),
      alarms: [],
    };
  }

  /** The number by which the compute driver knows this GPU, or this partition of it. */
  #gpuId(): Fact<number> {
    const [domain, bus = 0, slot = 0, part = 0] = this.info.pciBusId
      .split(/[:.]/)
      .map((hex) => parseInt(hex, 16));
    const wanted = [`domain ${domain}`, `location_id ${(bus << 8) | (slot << 3) | part}`];
    const nodes = join(this.kfd, 'topology/nodes');
    const node = known(entriesOf(nodes))?.find((name) => {
      const properties = known(readText(join(nodes, name, 'properties')))?.split('\n');
      return wanted.every((line) => properties?.includes(line));
    });
    return node
      ? readNumber(join(nodes, node, 'gpu_id'))
      : new Unknown('the compute driver does not list this GPU');
  }

  /** Each block of the chip has a file of lines such as `ue: 0`. Newer drivers name it `aca_BLOCK` on an MI300. */
  #errors(): Pick<DriverFacts, 'uncorrectableErrors' | 'correctedErrors' | 'deferredErrors'> {
    const ras = join(this.folder, 'ras');
    const blocks = new Map<string, string>();
    for (const name of known(entriesOf(ras)) ?? []) {
      const block = /^aca_(.+)|^(.+)_err_count$/.exec(name);
      if (block) blocks.set(block[1] ?? block[2]!, known(readText(join(ras, name))) ?? '');
    }
    const texts = [...blocks.values()];
    const count = (label: string): Fact<number> => {
      const sum = sumOf(texts, (text) => Number(new RegExp(`^${label}: (\\d+)`, 'm').exec(text)?.[1] ?? 0));
      // Any error is worth knowing of, but none is worth believing only if the memory's block and all others answered.
      if (sum > 0) return sum;
      if (!blocks.has('umc')) return new Unknown('the driver counts no errors of its memory');
      return texts.every((text) => /^ue: \d/m.test(text))
        ? 0
        : new Unknown('the driver cannot read its counts now');
    };
    const defers = texts.some((text) => /^de: /m.test(text));
    return {
      uncorrectableErrors: count('ue'),
      correctedErrors: count('ce'),
      deferredErrors: defers ? count('de') : undefined,
    };
  }

  /** A line ends in R for a page that is out of use, P for one that is waiting, and F for one that could not be taken out. */
  #remapping(): Fact<Remapping> {
    return derive(readText(join(this.folder, 'ras/gpu_vram_bad_pages')), (text) => {
      const flags: string[] = text.match(/(?<= : )[RPF]$/gm) ?? [];
      if (text && flags.length === 0) return new Unknown('its file is in another format');
      return { count: flags.length, pending: flags.includes('P'), failed: flags.includes('F') };
    });
  }

  /** Most of AMD's cards have a PCIe switch inside, behind which the GPU always has its full width. */
  #card(): string {
    let card = this.folder;
    while (isAmdGpuPart(dirname(card))) card = dirname(card);
    return card;
  }

  #hostLink(): Fact<HostLink> {
    const card = this.#card();
    return derive(readNumber(join(card, 'current_link_width')), (width) =>
      derive(readNumber(join(card, 'max_link_width')), (most) => {
        if (!(width > 0 && most > 0 && most <= 32)) return new Unknown('the kernel does not know its width');
        // The driver narrows an idle link, and nothing says reliably whether it has.
        return { width, fullWidth: Math.min(most, slotWidth(card) ?? most), shouldBeFull: false };
      }),
    );
  }
}
