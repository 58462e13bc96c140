/** What a vendor's driver knows of one GPU, in the same terms for both vendors. Asking makes no context on the GPU. */

/** Stands in for a fact that the driver did not give. */
export class Unknown {
  constructor(readonly reason: string) {}
}

export type Fact<T> = T | Unknown;

export function known<T>(fact: Fact<T>): T | undefined {
  return fact instanceof Unknown ? undefined : fact;
}

/** A fact that follows from another, and is not known for the same reason. */
export function derive<T, U>(fact: Fact<T>, from: (value: T) => Fact<U>): Fact<U> {
  return fact instanceof Unknown ? fact : from(fact);
}

/**
 * Why the clocks are held down. `power-cap` is normal under load, and `thermal` is the driver's own measure against
 * heat. The others are the hardware's brake, though `hardware` alone may also show for a moment as a clock changes.
 */
export type Slowdown = 'power-cap' | 'thermal' | 'hardware' | 'hardware-thermal' | 'power-brake';

/** The sensors at one moment. What is not known is undefined. */
export interface SensorReading {
  readonly clockMhz?: number;
  readonly memoryClockMhz?: number;
  readonly powerWatts?: number;
  readonly powerLimitWatts?: number;
  readonly temperatureC?: number;
  readonly slowdowns?: Slowdown[];
}

/** The rows or pages of memory that have been taken out of use. */
export interface Remapping {
  readonly count: number;
  /** Some are waiting to be taken out. */
  readonly pending: boolean;
  /** Some could not be taken out, or there is no room to record more. */
  readonly failed: boolean;
}

export interface HostLink {
  readonly width: number;
  /** The lesser of what the GPU and its slot can do, as far as those are known. */
  readonly fullWidth: number;
  /** The slot's width is known and the GPU is not saving power, so nothing excuses a narrow link. */
  readonly shouldBeFull: boolean;
}

/** An optional fact is absent where the vendor has no such thing. */
export interface DriverFacts {
  readonly serial: Fact<string>;
  readonly firmware: Fact<string>;
  /** Since the driver was loaded or the GPU was reset. */
  readonly uncorrectableErrors: Fact<number>;
  readonly correctedErrors: Fact<number>;
  readonly lifetimeUncorrectableErrors?: Fact<number>;
  /** Errors that could not be corrected, in data that nothing has read yet. */
  readonly deferredErrors?: Fact<number>;
  readonly remapping: Fact<Remapping>;
  /** The on-chip memories have had more errors than the vendor allows. */
  readonly sramWornOut?: Fact<boolean>;
  /** A memory channel or a pair of units is waiting to be swapped for a spare. */
  readonly repairPending?: Fact<boolean>;
  /** What the driver asks for, such as `a reset of the GPU`, or false. */
  readonly recovery?: Fact<string | false>;
  /** The same as data, if it is one of these. */
  readonly recoveryBy?: 'reset' | 'reboot';
  readonly hostLink: Fact<HostLink>;
  readonly linkReplays: Fact<number>;
  readonly nvlinks?: Fact<{ readonly up: number; readonly total: number }>;
  /** The other processes that compute on it. In a container their ids may be the host's. */
  readonly processes: Fact<number[]>;
  /** The memory in use while no process is listed; 0 while one is. */
  readonly unownedBytes: Fact<number>;
  /** Faults that the driver gave in place of an answer, such as that the GPU is lost. */
  readonly alarms: readonly string[];
}

export interface Monitor {
  sensors(): SensorReading;
  /** The processes that compute on it, this one too. */
  processes(): Fact<number[]>;
  /** The most bytes a second that the GPU and its slot can move each way over PCIe. */
  pciePeak(): Fact<number>;
  facts(): DriverFacts;
}
