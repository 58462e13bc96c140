import { GpuError, volume } from '@gpu/core';
import { askAboutClusters, type ClusterQuery } from './cluster-query.js';
import type { Context } from './context.js';
import type { Device } from './device.js';
import { FUNCTION_ATTRIBUTES, FUNCTION_SETTINGS, STATUSES, valueOf } from './driver/constants.js';
import { withReason } from './errors.js';
import { longestAxis, type LaunchConfig } from './launch-config.js';
import { LaunchFrame } from './launch-frame.js';
import type { Module } from './module.js';
import type { Resource } from './resource.js';
import { assertSignature, type Arguments, type Signature } from './signature.js';
import { Stream } from './stream.js';
import { unknownOptionsCheck } from './unknown-options.js';
import { invalid, requireInteger, requireObject } from './validate.js';

/** What a kernel takes, as the runtime reports it. Sizes are in bytes. */
export interface KernelAttributes {
  /** For each thread. On AMD: VGPRs and AGPRs together. */
  readonly registers: number;
  readonly staticShared: number;
  readonly maxDynamicShared: number;
  /** Local memory for each thread: its stack and spills. */
  readonly scratchBytes: number;
  readonly maxBlockSize: number;
}

/** Settings of a kernel. Those that a vendor has no need of are accepted, and change nothing. */
export interface KernelSettings {
  /** The most dynamic shared memory that a launch may ask for. It starts at all that the device allows. */
  readonly maxDynamicShared?: number;
  /** The preferred share of the unit's cache to use as shared memory, in percent; -1 is the default. */
  readonly carveout?: number;
  /** Allows clusters of more than eight blocks on NVIDIA. */
  readonly nonPortableClusters?: boolean;
}

/** A block's shape, for the occupancy queries. */
export interface BlockQuery {
  /** In threads. */
  readonly blockSize: number;
  readonly dynamicShared?: number;
}

const LARGEST_INT = 2 ** 31 - 1;

const warnOfUnknownSettings = unknownOptionsCheck<KernelSettings>('configure', {
  maxDynamicShared: true,
  carveout: true,
  nonPortableClusters: true,
});

/** A function of a module, from `module.kernel()`. It keeps the module alive. */
export class Kernel<S extends Signature = Signature> {
  readonly device: Device;
  readonly #resource: Resource;
  readonly #handle: number;
  readonly #frame: LaunchFrame;
  /** The shared memory of a block that the kernel's static part leaves. */
  readonly #sharedRoom: number;

  /** @internal */
  constructor(
    readonly module: Module,
    handle: number,
    /** As it was asked for. */
    readonly name: string,
    /** As in the binary. */
    readonly symbol: string,
    readonly signature: S,
  ) {
    this.device = module.device;
    this.#resource = module.resource;
    this.#handle = handle;
    this.#frame = new LaunchFrame(this.#context, handle, name, signature);
    this.#sharedRoom = this.#context.info.limits.sharedPerBlock - this.attributes().staticShared;
    assertSignature(this.#context, handle, name, signature);
  }

  get #context(): Context {
    return this.#resource.live();
  }

  /** Queues the kernel. A fault in it is thrown by the next wait. */
  launch(config: LaunchConfig, ...values: Arguments<S>): void {
    const context = this.#context;
    if (typeof config !== 'object' || config === null) throw invalid('config', 'an object', config);
    const stream = Stream.handleOf(config.stream ?? this.device.stream, context);
    this.#frame.write(config, stream, values);
    // HIP holds only the dynamic part against the limit, and so queues blocks that can never fit.
    if ((config.dynamicShared ?? 0) > this.#sharedRoom) throw this.#tooMuchShared(config.dynamicShared);
    if (config.cooperative && context.parked.size > 0) this.#refuseIfCrowdedOut(config);
    try {
      this.#frame.submit();
    } catch (error) {
      throw this.#explain(error as GpuError, config);
    }
  }

  attributes(): KernelAttributes {
    const context = this.#context;
    const get = (name: keyof KernelAttributes): number =>
      context.call('functionAttribute', context.constant(FUNCTION_ATTRIBUTES[name]), this.#handle)[0];
    return {
      registers: get('registers'),
      staticShared: get('staticShared'),
      maxDynamicShared: get('maxDynamicShared'),
      scratchBytes: get('scratchBytes'),
      maxBlockSize: get('maxBlockSize'),
    };
  }

  /** Changes settings for every later launch and query of this function. */
  configure(settings: KernelSettings): this {
    const { maxDynamicShared, carveout, nonPortableClusters } = requireObject('settings', settings);
    warnOfUnknownSettings(settings);
    if (maxDynamicShared !== undefined) {
      this.#set(
        'maxDynamicShared',
        requireInteger('maxDynamicShared', maxDynamicShared, 0, this.#sharedRoom),
      );
    }
    if (carveout !== undefined) this.#set('carveout', requireInteger('carveout', carveout, -1, 100));
    if (nonPortableClusters !== undefined && this.#context.info.capabilities.clusterLaunch) {
      this.#set('nonPortableClusters', nonPortableClusters ? 1 : 0);
    }
    return this;
  }

  /** The runtime's answer for how many such blocks fit on one unit. On RDNA, HIP may answer for half of one. */
  maxActiveBlocks(query: BlockQuery): number {
    const { blockSize, dynamicShared = 0 } = requireObject('query', query);
    requireInteger('blockSize', blockSize, 1, this.#context.info.limits.threadsPerBlock);
    requireInteger('dynamicShared', dynamicShared, 0, LARGEST_INT);
    return this.#context.call('occupancyBlocks', this.#handle, blockSize, dynamicShared)[0];
  }

  /** The most such blocks that the runtime takes in a cooperative launch. */
  maxCooperativeBlocks(query: BlockQuery): number {
    const { units, vendor } = this.#context.info;
    const perUnit = this.maxActiveBlocks(query);
    if (vendor !== 'amd' || perUnit === 0) return perUnit * units;
    // On RDNA, HIP's answer is for one CU of the WGP's two if it takes the kernel to be in CU mode, as 6.3
    // takes every kernel. The grid that it suggests shows what it multiplies by.
    const { dynamicShared } = query;
    const { blockSize, minGridSize } = this.suggestBlockSize({ dynamicShared });
    const inCus = minGridSize === 2 * units * this.maxActiveBlocks({ blockSize, dynamicShared });
    return perUnit * units * (inCus ? 2 : 1);
  }

  /** The runtime's answer for the block size that fills the device best, and the least grid that then fills it. */
  suggestBlockSize(query: { readonly dynamicShared?: number } = {}): {
    blockSize: number;
    minGridSize: number;
  } {
    const dynamicShared = requireInteger(
      'dynamicShared',
      requireObject('query', query).dynamicShared ?? 0,
      0,
      LARGEST_INT,
    );
    // Without this limit HIP suggests a block that is over the kernel's launch bounds.
    const { maxBlockSize } = this.attributes();
    const [minGridSize, blockSize] = this.#context.call(
      'occupancyBlockSize',
      this.#handle,
      dynamicShared,
      maxBlockSize,
    );
    return { blockSize, minGridSize };
  }

  /** The runtime's answer for how many such clusters fit on the device. A bad query gets the runtime's own answer. */
  maxActiveClusters(query: ClusterQuery): number {
    return askAboutClusters(this.#context, 'occupancyClusters', () => this.#forClusterQueries(), query);
  }

  /** The runtime's answer for the largest cluster of such blocks. */
  maxClusterSize(query: Omit<ClusterQuery, 'cluster'>): number {
    return askAboutClusters(this.#context, 'occupancyClusterSize', () => this.#forClusterQueries(), query);
  }

  #forClusterQueries(): number {
    return this.#context.driver.api === 'hip' ? this.module.hostStub(this.symbol) : this.#handle;
  }

  #set(setting: keyof KernelSettings, value: number): void {
    const context = this.#context;
    const attribute = valueOf(FUNCTION_SETTINGS[setting], context.driver.api);
    if (attribute === undefined) return;
    try {
      context.call('functionSetAttribute', this.#handle, attribute, value);
    } catch (error) {
      // A HIP that refuses a module's function here predates every AMD GPU with a carveout.
      if (!(error instanceof GpuError && error.code === 'invalid-device-function')) throw error;
    }
  }

  #refuseIfCrowdedOut({ grid, block, dynamicShared }: LaunchConfig): void {
    const context = this.#context;
    const taken = [...context.parked].reduce((sum, { units }) => sum + units, 0);
    const most = this.maxCooperativeBlocks({ blockSize: volume(block), dynamicShared });
    const { units } = context.info;
    const [blocks, room] = [volume(grid), (most / units) * Math.max(0, units - taken)];
    if (blocks > room && blocks <= most) {
      context.refuseIfParked(`A cooperative grid of ${blocks} blocks, where the free units hold ${room},`);
    }
  }

  #tooMuchShared(dynamicShared: number | undefined): GpuError {
    const most = this.attributes().maxDynamicShared;
    return invalid(`dynamicShared of ${this.name}`, `at most ${most} bytes`, dynamicShared);
  }

  /** Drivers say "invalid value" for any limit; this finds which. Checking beforehand would slow every launch. */
  #explain(error: GpuError, config: LaunchConfig): GpuError {
    const { driver, info } = this.#context;
    const onHip = driver.api === 'hip';
    // HIP also refuses some launches with the status that otherwise means that a kernel has faulted.
    const maybeRefused = onHip && error.status === valueOf(STATUSES.launchFailure, 'hip');
    if (maybeRefused || error.code === 'invalid-value' || error.code === 'out-of-resources') {
      const { maxBlockSize, maxDynamicShared } = this.attributes();
      const threads = volume(config.block);
      if (threads > maxBlockSize)
        return invalid(`the block of ${this.name}`, `at most ${maxBlockSize} threads`, threads);
      if ((config.dynamicShared ?? 0) > maxDynamicShared) return this.#tooMuchShared(config.dynamicShared);
      if (config.cooperative && !info.capabilities.cooperativeLaunch) {
        return new GpuError('unsupported', `${info.name} (${info.arch}) cannot launch cooperatively.`);
      }
      const longest = longestAxis(config);
      if (onHip && longest >= 2 ** 32) {
        return invalid(`the grid of ${this.name}`, 'under 2^32 threads along each axis on AMD', longest);
      }
    }
    return withReason(error, `${this.name} could not be launched: ${error.reason}`);
  }
}
