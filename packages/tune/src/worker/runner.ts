/** Compiles, checks and times one variant at a time, on a device that holds the problem's data. */
import { GpuError, volume, type GpuErrorCode } from '@gpu/core';
import {
  timeOnDevice,
  type Device,
  type Dim,
  type Kernel,
  type SourceOptions,
  type Signature,
  type Timing,
  type TimingOptions,
} from '@gpu/hip-native';
import { kernelOccupancy } from '@gpu/occupancy/device';
import type { PlainArgument } from '../arguments.js';
import type { Variant } from '../tuning.js';
import { ArgumentBuffer, FILLINGS, type Filling } from './buffer.js';

/** All that the variants share, as plain data. */
export interface Setup {
  readonly source: string;
  readonly sourceOptions: SourceOptions;
  readonly kernel: string;
  readonly signature: Signature;
  readonly arguments: readonly PlainArgument[];
  readonly timing: TimingOptions;
}

/** Why a variant goes no further. */
export type Rejection = Pick<Variant, 'status' | 'log'> & { readonly reason: string };

const LOG_CHARACTERS = 4000;
const COMPILE_FAILURES: readonly GpuErrorCode[] = [
  'compile-failed',
  'compiler-crashed',
  'invalid-image',
  'timeout',
];

function loadFailure(error: unknown): Rejection {
  // A define may size a `__device__` array.
  if (error instanceof GpuError && error.code === 'out-of-memory')
    return { status: 'cannot-launch', reason: error.reason };
  if (!(error instanceof GpuError && COMPILE_FAILURES.includes(error.code))) throw error;
  const { log, reason } = error;
  const firstError = log && /\berror(?: #[\w-]+)? *: *(.+)/i.exec(log)?.[1];
  return {
    status: 'compile-failed',
    reason: firstError || reason,
    ...(log && { log: log.slice(0, LOG_CHARACTERS) }),
  };
}

/** A compiler only warns of a `#define` that replaces one of ours, and the variants are then all the same. */
function warnOfRedefinitions(log: string, defines: Variant['defines']): void {
  const lines = log.split('\n').filter((line) => /warning.*redefin/.test(line));
  for (const macro of Object.keys(defines)) {
    if (!lines.some((line) => new RegExp(`['"‘]${macro}['"’]`).test(line))) continue;
    process.emitWarning(
      `The source defines ${macro} again, so the values in defines were not tried. Put #ifndef around it.`,
    );
  }
}

export class VariantRunner {
  #kernel: Kernel | undefined;

  private constructor(
    private readonly device: Device,
    private readonly setup: Setup,
    private readonly buffers: ReadonlyMap<number, ArgumentBuffer>,
    private readonly onRun: () => void,
  ) {}

  static async create(device: Device, setup: Setup, onRun: () => void): Promise<VariantRunner> {
    const buffers = new Map<number, ArgumentBuffer>();
    for (const [at, argument] of setup.arguments.entries()) {
      if ('memory' in argument) buffers.set(at, await ArgumentBuffer.create(device, argument.memory));
    }
    // Bad options, or no room for the flush, are found here, where no variant can be blamed for them.
    await timeOnDevice(device, () => {}, { ...setup.timing, warmUpMs: 0, timeoutMs: undefined });
    return new VariantRunner(device, setup, buffers, onRun);
  }

  /** Each variant gets a module of its own, so that it finds nothing of another's in a `__device__` variable. */
  async load(variant: Variant): Promise<{ rejection?: Rejection } & Pick<Variant, 'resources'>> {
    const { device, setup } = this;
    this.#kernel?.module.dispose();
    const [blockSize, most] = [volume(variant.block), device.info.limits.threadsPerBlock];
    if (blockSize > most) {
      return {
        rejection: { status: 'cannot-launch', reason: `a block may have ${most} threads, not ${blockSize}` },
      };
    }
    const templates = setup.kernel.includes('<') ? [setup.kernel] : [];
    const module = await device
      .compile(setup.source, { ...setup.sourceOptions, defines: variant.defines, templates })
      .catch(loadFailure);
    if ('status' in module) return { rejection: module };
    warnOfRedefinitions(module.log, variant.defines);

    const kernel = (this.#kernel = module.kernel(setup.kernel, setup.signature));
    const { dynamicShared, cluster: clusterSize } = variant;
    const { registers, staticShared, scratchBytes } = kernel.attributes();
    const { blocksPerUnit, occupancy, limiters, reason } = kernelOccupancy(kernel, {
      blockSize,
      dynamicShared,
      clusterSize,
    });
    const sharedBytes = staticShared + dynamicShared;
    return {
      resources: { registers, sharedBytes, scratchBytes, blocksPerUnit, occupancy, limiters },
      rejection: reason === undefined ? undefined : { status: 'cannot-launch', reason },
    };
  }

  /** Times the variant that was loaded last, between checks of its result. A fault or a timeout is thrown. */
  async measure(variant: Variant): Promise<Timing | Rejection> {
    const { device, setup, buffers } = this;
    const { grid, block, dynamicShared, cluster, cooperative } = variant;
    const config = { grid, block, dynamicShared, cluster, cooperative } as unknown as {
      grid: Dim;
      block: Dim;
    };
    const values = setup.arguments.map((one, at) => ('value' in one ? one.value : buffers.get(at)!.region));
    const launch = (): void => this.#kernel!.launch(config, ...values);
    const prepare = (): void => {
      this.onRun();
      for (const buffer of buffers.values()) buffer.restore();
    };

    const checkAgain = async (filling: Filling): Promise<Rejection | undefined> => {
      const rejection = await this.#check(launch, filling);
      return (
        rejection && { ...rejection, reason: `it was right at first, but in a later run ${rejection.reason}` }
      );
    };

    const early = (await this.#check(launch, FILLINGS.poison)) ?? (await checkAgain(FILLINGS.high));
    if (early) return early;
    const timing = await timeOnDevice(device, launch, { ...setup.timing, prepare });
    // A kernel that keeps state of its own may be right only once, and then its time is that of doing less.
    return (await checkAgain(FILLINGS.low)) ?? timing;
  }

  async #check(launch: () => void, filling: Filling): Promise<Rejection | undefined> {
    for (const buffer of this.buffers.values()) await buffer.reset(filling);
    this.onRun();
    try {
      launch();
    } catch (error) {
      if (!(error instanceof GpuError) || error.code === 'context-lost') throw error;
      return { status: 'cannot-launch', reason: error.reason };
    }
    await this.device.stream.synchronize({ timeoutMs: this.setup.timing.timeoutMs });
    for (const [at, buffer] of this.buffers) {
      const reason = await buffer.fault(`arguments[${at}]`);
      if (reason) return { status: 'wrong', reason };
    }
    return undefined;
  }
}
