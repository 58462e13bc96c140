import { getOrCreate, GpuError, messageOf } from '@gpu/core';
import { checkSettings, libraryPath } from '@gpu/emulator';
import { addon } from './addon.js';
import { backends, type Backend } from './driver/backends.js';
import { STATUSES, valueOf } from './driver/constants.js';
import { Driver } from './driver/driver.js';
import { runtimeCandidates, RUNTIME_VARIABLE } from './driver/locate.js';
import { withReason } from './errors.js';
import { requireOneOf } from './validate.js';
import { bounded, type WaitOptions } from './wait.js';

/** Chooses a runtime. */
export interface BackendOptions extends WaitOptions {
  /** The default is `GPU_SDK_BACKEND`, or else whichever of CUDA and HIP has a device; never the emulator. */
  readonly backend?: Backend;
  /** Uses the emulator if no back end was named and no GPU is usable. Its devices say `emulated`. */
  readonly fallback?: 'emulator';
}

/** A runtime that has started, and has at least one device. */
export interface Runtime {
  readonly backend: Backend;
  readonly driver: Driver;
  readonly deviceCount: number;
}

const REMEDIES: Record<Backend, string> = {
  hip:
    'For AMD: install ROCm 6 or 7, activate a Python environment that has it, or set GPU_SDK_HIP_LIBRARY to ' +
    'libamdhip64.so. Check that /dev/kfd and /dev/dri exist (a container needs both passed in), that you ' +
    'are in the render group, and that HIP_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES do not hide the GPU.',
  cuda:
    'For NVIDIA: install driver 535 or newer, or set GPU_SDK_CUDA_LIBRARY to libcuda.so.1. Check that ' +
    'nvidia-smi works (a container needs --gpus), that CUDA_VISIBLE_DEVICES does not hide the GPU, and that ' +
    'a GPU in MIG mode has an instance.',
  emulator: 'For the emulator: check that no *_VISIBLE_DEVICES variable hides its devices.',
};

function openDriver(backend: Backend): Driver {
  if (backend === 'emulator') return new Driver('hip', libraryPath());
  const reasons: string[] = [];
  for (const candidate of runtimeCandidates(backend)) {
    try {
      return new Driver(backend, candidate);
    } catch (error) {
      reasons.push(messageOf(error));
    }
  }
  throw new Error(reasons.join('; '));
}

async function start(backend: Backend): Promise<Runtime> {
  const driver = openDriver(backend);
  const badSetting = driver.emulated ? checkSettings() : undefined;
  if (badSetting) throw new GpuError('invalid-argument', badSetting);
  await driver.callAsync('init', [0]).catch((error: unknown) => {
    if (!(error instanceof GpuError && error.status === valueOf(STATUSES.stubLibrary, driver.api)))
      throw error;
    const reason =
      `${driver.library.path} is the CUDA toolkit's stub library, which is for linking and is not a driver. ` +
      'If a driver is installed, take that folder out of LD_LIBRARY_PATH.';
    throw withReason(error, reason);
  });
  const [deviceCount] = driver.call('deviceCount');
  if (deviceCount === 0) throw new Error(`${driver.library.path} sees no device`);
  return { backend: driver.emulated ? 'emulator' : backend, driver, deviceCount };
}

const started = new Map<Backend, Promise<Runtime>>();

function startOnce(backend: Backend): Promise<Runtime> {
  const runtime = getOrCreate(started, backend, () => start(backend));
  runtime.catch(() => started.get(backend) === runtime && started.delete(backend));
  return runtime;
}

function backendsToTry({ backend, fallback }: BackendOptions): Backend[] {
  if (fallback !== undefined) requireOneOf('fallback', fallback, ['emulator']);
  if (backend !== undefined) return [requireOneOf('backend', backend, backends)];
  if (process.env.GPU_SDK_BACKEND)
    return [requireOneOf('GPU_SDK_BACKEND', process.env.GPU_SDK_BACKEND, backends)];
  // Beside an NVIDIA card, an AMD device is usually the processor's own graphics.
  const vendors: Backend[] = process.env[RUNTIME_VARIABLE.hip] ? ['hip', 'cuda'] : ['cuda', 'hip'];
  return fallback ? [...vendors, fallback] : vendors;
}

async function firstUsable(candidates: readonly Backend[]): Promise<Runtime> {
  addon();
  const reasons: string[] = [];
  let driverError: GpuError | undefined;
  let broken = false;
  for (const backend of candidates) {
    // A node whose driver is broken must not pass on another vendor's device, such as its processor's graphics.
    if (broken && backend !== 'emulator') {
      reasons.push(
        `  ${backend}: not tried beside a broken driver; name it with --backend if that is the one in use`,
      );
      continue;
    }
    try {
      return await startOnce(backend);
    } catch (error) {
      if (error instanceof GpuError && error.code === 'invalid-argument') throw error;
      if (error instanceof GpuError) driverError ??= error;
      broken ||= error instanceof GpuError && error.code !== 'no-device';
      reasons.push(`  ${backend}: ${error instanceof GpuError ? error.reason : messageOf(error)}`);
    }
  }
  // The driver works, and only its mode keeps this process out.
  if (driverError?.code === 'device-unavailable') throw driverError;
  const remedy = candidates.map((backend) => REMEDIES[backend]);
  if (!candidates.includes('emulator')) {
    remedy.push('With no GPU: --backend emulator, or GPU_SDK_BACKEND=emulator, runs on an emulated one.');
  }
  const { call, status, statusName } = driverError ?? {};
  throw new GpuError('no-device', ['No usable GPU was found.', ...reasons].join('\n'), {
    call,
    status,
    statusName,
    remedy: remedy.join('\n'),
  });
}

/** Opens and starts the chosen runtime, once in each thread. */
export function openRuntime(options: BackendOptions): Promise<Runtime> {
  return bounded('the driver to start', options, () => firstUsable(backendsToTry(options)));
}

/** The error for an index past the last visible device. */
export function noSuchDevice(index: number, backend: Backend, visible: number): GpuError {
  return new GpuError('no-device', `There is no device ${index}: ${backend} has ${visible} visible.`, {
    remedy: '`gpu devices` lists them, counting from 0.',
  });
}
