import { GpuError } from '@gpu/core';
import { addon } from './addon.js';
import { Address } from './address.js';
import { argumentWriter, type ArgumentWriter } from './argument-writers.js';
import type { Context } from './context.js';
import { LAUNCH_CONFIG } from './driver/constants.js';
import {
  ATTRIBUTES_BYTES,
  warnOfUnknownLaunchOptions,
  writeAttributes,
  writeShape,
  type LaunchConfig,
} from './launch-config.js';
import { Region } from './memory.js';
import { MAX_PARAMETER_BYTES, parameterSizes, type Signature } from './signature.js';
import { invalid } from './validate.js';

/** `Frame` in native/launch.cc, after the launch configuration. */
const FRAME = {
  entry: 52,
  entries: 56,
  bind: 80,
  bindArgument: 88,
  kernel: 96,
  parameters: 104,
  bindLazily: 112,
  size: 120,
} as const;
const ENTRIES = ['launch', 'launchCooperative', 'launchExtended'] as const;
const [ordinary, cooperative, extended] = [0, 1, 2] as const;

/**
 * A driver reads as many parameters as the kernel has, whatever the signature said. Where it cannot tell us
 * that number, spare pointers to zeros keep a wrong signature from making it read outside the frame.
 */
const SPARE_PARAMETERS = MAX_PARAMETER_BYTES / 4;

/** A kernel's first configurations are searched for unknown options. A loop that changes its own pays for no more. */
const CHECKED_CONFIGS = 16;

/** One kernel's launches: written here, and read by the addon with no argument passed. */
export class LaunchFrame {
  readonly #context: Context;
  readonly #pools: Context['pools'];
  readonly #name: string;
  readonly #words: Uint32Array;
  readonly #address: number;
  readonly #writers: ArgumentWriter[];
  readonly #submit: () => number | undefined;
  #checksLeft = CHECKED_CONFIGS;
  /** The configuration that the frame holds. With no stream, it matches none. */
  readonly #last = {
    stream: undefined as Address | undefined,
    grid: 0,
    block: 0,
    dynamicShared: undefined as number | undefined,
    cooperative: undefined as boolean | undefined,
  };

  constructor(context: Context, kernel: number, name: string, signature: Signature) {
    const sizes = parameterSizes(signature);
    const table = FRAME.size + ATTRIBUTES_BYTES;
    const pointers = sizes.length + SPARE_PARAMETERS;
    let end = table + 8 * pointers;
    const offsets = sizes.map((bytes) => (end += 8 * Math.ceil(bytes / 8)) - 8 * Math.ceil(bytes / 8));
    const buffer = new ArrayBuffer(end + MAX_PARAMETER_BYTES);

    this.#context = context;
    this.#pools = context.pools;
    this.#name = name;
    this.#words = new Uint32Array(buffer);
    this.#address = addon().addressOf(new Uint8Array(buffer));
    this.#submit = addon().launcher(this.#address);
    this.#writers = signature.map((type, index) =>
      argumentWriter(context, `argument ${index + 1} of ${name}`, type, {
        buffer,
        offset: offsets[index]!,
        bytes: sizes[index]!,
      }),
    );

    const put = (offset: number, address: number): void =>
      new Address(address).writeTo(this.#words, offset / 4);
    for (let index = 0; index < pointers; index++)
      put(table + 8 * index, this.#address + (offsets[index] ?? end));
    ENTRIES.forEach((entry, index) => {
      if (context.library.has(entry)) put(FRAME.entries + 8 * index, context.library.addressOf(entry));
    });
    put(FRAME.bind, context.binding[0]);
    put(FRAME.bindArgument, context.binding[1]);
    put(FRAME.bindLazily, Number(context.driver.api === 'cuda'));
    put(FRAME.kernel, kernel);
    put(FRAME.parameters, this.#address + table);
  }

  /** Checks and writes a launch. Nothing reaches the driver yet. */
  write(config: LaunchConfig, stream: Address, values: readonly unknown[]): void {
    const writers = this.#writers;
    if (values.length !== writers.length) {
      throw invalid(`the number of arguments of ${this.#name}`, String(writers.length), values.length);
    }
    for (let index = 0; index < writers.length; index++) writers[index]!(values[index]);
    if (this.#pools.size > 0) Region.useOn(values, stream.value, this.#context);
    // A loop mostly repeats its configuration, which is then in the frame already.
    const last = this.#last;
    if (
      stream !== last.stream ||
      config.grid !== last.grid ||
      config.block !== last.block ||
      config.dynamicShared !== last.dynamicShared ||
      config.cooperative !== last.cooperative ||
      config.cluster !== undefined
    ) {
      this.#writeConfig(config, stream);
    }
  }

  #writeConfig(config: LaunchConfig, stream: Address): void {
    const { grid, block, dynamicShared, cooperative: isCooperative, cluster } = config;
    const words = this.#words;
    const last = this.#last;
    last.stream = undefined;
    if (this.#checksLeft > 0) {
      this.#checksLeft--;
      warnOfUnknownLaunchOptions(config);
    }
    writeShape(words, grid, block, dynamicShared ?? 0);
    stream.writeTo(words, LAUNCH_CONFIG.stream / 4);
    if (cluster !== undefined) return this.#writeCluster(config);
    words[FRAME.entry / 4] = isCooperative ? cooperative : ordinary;
    // An array may be changed in place before the next launch.
    if (typeof grid !== 'number' || typeof block !== 'number') return;
    last.grid = grid;
    last.block = block;
    last.dynamicShared = dynamicShared;
    last.cooperative = isCooperative;
    last.stream = stream;
  }

  /** Hands the written launch to the driver. */
  submit(): void {
    const status = this.#submit();
    if (status === undefined) return;
    throw this.#context.errorFor(
      this.#context.library.symbolOf(ENTRIES[this.#words[FRAME.entry / 4]!]!),
      status,
    );
  }

  #writeCluster(config: LaunchConfig): void {
    const { info, library } = this.#context;
    if (!info.capabilities.clusterLaunch || !library.has('launchExtended')) {
      throw new GpuError(
        'unsupported',
        `${info.name} (${info.arch}) cannot launch clusters with this runtime.`,
      );
    }
    // HIP would take the launch, and drop the cluster size.
    if (config.cooperative && info.vendor === 'amd') {
      throw new GpuError('unsupported', 'On AMD a launch cannot be both cooperative and clustered.');
    }
    writeAttributes(
      this.#context,
      { words: this.#words, address: this.#address, offset: FRAME.size },
      config,
    );
    this.#words[FRAME.entry / 4] = extended;
  }
}
