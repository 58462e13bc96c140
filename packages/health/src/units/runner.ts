/** Runs one piece of work on every unit of a device. */
import { median, sumOf } from '@gpu/core';
import { msOf, ticksOf, type Device, type Memory } from '@gpu/hip-native';
import { deviceTopology, type Topology } from '@gpu/occupancy/device';
import { BLOCK_THREADS } from './reference.js';
import type { Work } from './work.js';

/** What one unit did. */
export interface Sample {
  unit: number;
  digest: number;
  cycles: number;
  ms: number;
  /** The block ended on another unit, so it speaks for neither. */
  moved: boolean;
}

/** The same work on each unit that could be reached. */
export interface Run {
  work: string;
  usesMatrixUnit: boolean;
  seed: number;
  rounds: number;
  /** The digest by the host's arithmetic, for a run that the host followed. */
  expected?: number;
  samples: Sample[];
}

/** As in kernels/units.hip. */
const RECORD_BYTES = 32;
const CLAIM = { wanted: 0, stay: 1, passThrough: 2 ** 31 };
const STAY_MS = 0.1;
const SETTLE_MS = 0.5;

/** How many launches in a row may reach no new unit. */
const FRUITLESS_LAUNCHES = 2;
/** A short run's time is mostly overhead, so the rounds grow by at most this factor at once. */
const MOST_GROWTH = 64;
/** However little work is asked for, a run that is timed must be long beside a clock's step and a block's start. */
const SHORTEST_TIMED_MS = 0.1;

/** One run at a time. Two runners on a device keep it busy, since one's launch is queued while the other's runs. */
export class UnitRunner implements Disposable {
  private constructor(
    readonly device: Device,
    readonly topology: Required<Topology>,
    /** Each has the claims, the count of arrivals, and from `recordsAt` a record for each block. */
    private readonly onHost: Memory<'pinned'>,
    private readonly onDevice: Memory<'device'>,
    private readonly recordsAt: number,
  ) {}

  static async open(device: Device): Promise<UnitRunner> {
    const topology = await deviceTopology(device);
    const recordsAt = RECORD_BYTES * Math.ceil((4 * (claimCount(topology) + 1)) / RECORD_BYTES);
    const { threadsPerUnit } = device.info.limits;
    const bytes = recordsAt + RECORD_BYTES * dealtToAll(topology) * Math.ceil(threadsPerUnit / BLOCK_THREADS);
    const onHost = await device.alloc(bytes, { kind: 'pinned' });
    return new UnitRunner(device, topology, onHost, await device.alloc(bytes), recordsAt);
  }

  async run(work: Work, seed: number, rounds: number): Promise<Run> {
    const wanted = new Set(this.topology.units);
    const samples: Sample[] = [];
    // On an idle device one block for each unit is enough. Where it is not, blocks fill every place there is.
    for (let blocksPerUnit = 1, fruitless = 0; wanted.size > 0 && fruitless < FRUITLESS_LAUNCHES;) {
      const reached = await this.#launch(work, seed, rounds, wanted, blocksPerUnit);
      for (const { unit } of reached) wanted.delete(unit);
      samples.push(...reached);
      fruitless = reached.length > 0 ? 0 : fruitless + 1;
      blocksPerUnit = work.kernel.maxActiveBlocks({
        blockSize: BLOCK_THREADS,
        dynamicShared: work.sharedBytes ?? 0,
      });
    }
    return { work: work.name, usesMatrixUnit: work.usesMatrixUnit ?? false, seed, rounds, samples };
  }

  /** The run that the host follows. */
  async runExact(work: Work, seed: number): Promise<Run> {
    return { ...(await this.run(work, seed, work.exactRounds)), expected: work.exactDigest(seed) };
  }

  /** Longer and longer runs, of which the last takes at least half of `wantedMs` on a unit. */
  async lengthen(work: Work, wantedMs: number): Promise<Run[]> {
    const ms = Math.max(wantedMs, SHORTEST_TIMED_MS);
    const runs: Run[] = [];
    for (let rounds = 1; ;) {
      const run = await this.run(work, rounds, rounds);
      runs.push(run);
      const tookMs = run.samples.length > 0 ? median(run.samples.map((sample) => sample.ms)) : ms;
      if (tookMs >= ms / 2) return runs;
      rounds = Math.ceil(rounds * Math.min(ms / tookMs, MOST_GROWTH));
    }
  }

  async #launch(
    work: Work,
    seed: number,
    rounds: number,
    wanted: Set<number>,
    blocksPerUnit: number,
  ): Promise<Sample[]> {
    const { device, topology, onHost, onDevice, recordsAt } = this;
    const grid = Math.min(
      dealtToAll(topology) * Math.max(1, blocksPerUnit),
      (onHost.byteLength - recordsAt) / RECORD_BYTES,
    );
    const words = onHost.view(Uint32Array).fill(0).fill(CLAIM.passThrough, 0, claimCount(topology));
    // A full pool holds back the blocks of all others, so one with nothing left to do lets its blocks through.
    for (const unit of topology.pools.filter((pool) => pool.some((id) => wanted.has(id))).flat()) {
      words[unit] = wanted.has(unit) ? CLAIM.wanted : CLAIM.stay;
    }
    const dynamicShared = work.sharedBytes ?? 0;
    const waits = [STAY_MS, SETTLE_MS].map((ms) => Number(ticksOf(device, ms)));
    const job = Uint32Array.of(seed, rounds, dynamicShared / 4, claimCount(topology), ...waits);
    onDevice.copyFrom(onHost);
    work.kernel.launch(
      { grid, block: BLOCK_THREADS, dynamicShared },
      onDevice.slice(recordsAt),
      onDevice,
      job,
    );
    onHost.copyFrom(onDevice);
    await device.stream.synchronize();

    const longs = onHost.view(BigUint64Array);
    const samples: Sample[] = [];
    for (let at = recordsAt / 4, block = 0; block < grid; block++, at += RECORD_BYTES / 4) {
      const [worked, unit = 0, lastUnit, digest = 0] = words.subarray(at, at + 4);
      if (!worked) continue;
      const [cycles, ms] = [Number(longs[at / 2 + 2]), msOf(device, longs[at / 2 + 3]!)];
      samples.push({ unit, digest, cycles, ms, moved: lastUnit !== unit });
    }
    return samples;
  }

  [Symbol.dispose](): void {
    this.onHost.dispose();
    this.onDevice.dispose();
  }
}

function claimCount({ units }: Topology): number {
  return Math.max(0, ...units) + 1;
}

/** The least grid that gives each pool a block for each of its units, when blocks are dealt to the pools in turn. */
function dealtToAll({ pools }: Required<Topology>): number {
  return Math.max(1, pools.length * Math.max(0, ...pools.map((pool) => pool.length)));
}

/** The speed of all the units together, each by its own time. */
export function gigaflops({ operationsPerRound = 0 }: Work, { rounds, samples }: Run): number {
  return sumOf(samples, ({ ms }) => (operationsPerRound * rounds) / ms / 1e6);
}
