import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { attempt } from '@gpu/core';
import { readSystemFile } from '@gpu/core/files';
import type { DeviceInfo } from '@gpu/hip-native';
import { watchAmdRuntime, type ProcessSet, type RuntimeWatch } from '@gpu/inject';
import type { LaunchContext } from './context.js';

const DRIVER = '/dev/kfd';

function hasDriverOpen(pid: number): boolean {
  const isDriver = (fd: string): boolean => attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) === DRIVER;
  return attempt(() => readdirSync(`/proc/${pid}/fd`))?.some(isDriver) ?? false;
}

/** Where the device is not reached through that driver, as under WSL or on an emulator, the runtime's library is the only sign. */
function hasRuntimeLoaded(pid: number): boolean {
  return /\/lib(hsa-runtime64|gpu-emulator)\.so/.test(readSystemFile(`/proc/${pid}/maps`));
}

/**
 * Notices when a program opens an AMD GPU. The runtime itself tells of that. In case it does not, as under a profiler,
 * the program's processes are also looked at from outside, which a very short one escapes.
 */
export class GpuUseWatch {
  /** Added to the program's environment. */
  readonly env: NodeJS.ProcessEnv;
  readonly #runtime: RuntimeWatch;
  readonly #usesGpu: (pid: number) => boolean;
  #timer: NodeJS.Timeout | undefined;
  #seenAt: number | undefined;

  constructor({ supervisor, env }: LaunchContext, device?: Pick<DeviceInfo, 'privateToProcess'>) {
    this.#runtime = watchAmdRuntime(supervisor, env);
    this.env = this.#runtime.env;
    this.#usesGpu = !device?.privateToProcess && existsSync(DRIVER) ? hasDriverOpen : hasRuntimeLoaded;
  }

  readonly start = (processes: ProcessSet): void => {
    const start = performance.now();
    const look = (): void => {
      if (this.#runtime.startedAt() !== undefined) return;
      if (processes.members().some(this.#usesGpu)) this.#seenAt = Date.now();
      else this.#timer = setTimeout(look, Math.min(50, 5 + (performance.now() - start) / 100)).unref();
    };
    look();
  };

  /** How long ago the GPU was first opened; 0 if it never was. */
  stop(): number {
    clearTimeout(this.#timer);
    const openedAt = this.#seenAt ?? this.#runtime.startedAt();
    return openedAt === undefined ? 0 : Math.max(1, Date.now() - openedAt);
  }
}
