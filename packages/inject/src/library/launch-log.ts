/**
 * Reads the launches that a program's processes write down as they run. Each file stands alone, and its name starts
 * with the time at which it was made. Its lines have fields that tabs separate:
 *
 *     device ORDINAL UNITS LIMIT... CLUSTERS UUID ARCH NAME
 *     shape  ORDINAL GRID BLOCK CLUSTER REGISTERS STATIC_SHARED DYNAMIC_SHARED CARVEOUT NAME
 *     SHAPE START_NS DURATION_NS VISIT
 *     visit VISIT
 *     end
 *
 * The limits are those of `LIMITS`. A launch names its shape by that line's place among the file's shapes. A carveout of -1 is none.
 * A `visit` line says that the process has taken up that visit, and has written the launches of those before it.
 */
import { closeSync, openSync, readdirSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { getOrCreate } from '@gpu/core';
import type { DeviceLimits } from '@gpu/hip-native';

// prettier-ignore
const LIMITS = [
  'waveSize', 'threadsPerUnit', 'blocksPerUnit', 'registersPerUnit',
  'sharedPerUnit', 'sharedPerBlock', 'sharedReserved', 'threadsPerBlock',
] as const;

/** A GPU, as one process saw it. */
export interface RecordedDevice {
  /** The process's own number for it. */
  readonly ordinal: number;
  /** Its 16 bytes in hexadecimal, which are the same in every process. */
  readonly uuid: string;
  readonly name: string;
  readonly arch: string;
  readonly units: number;
  /** What one block and one unit can hold. */
  readonly limits: DeviceLimits & { readonly waveSize: number; readonly clusters: boolean };
}

/** A kernel and how it was launched. Sizes are over all dimensions, and shared memory is in bytes. */
export interface RecordedShape {
  readonly device: RecordedDevice;
  /** As the binary has it, which may be mangled. */
  readonly name: string;
  readonly gridSize: number;
  readonly blockSize: number;
  readonly clusterSize: number;
  readonly registers: number;
  readonly staticShared: number;
  readonly dynamicShared: number;
  /** The percentage of shared memory that the kernel asked for, if it asked. */
  readonly carveout: number | undefined;
}

/**
 * Takes a shape, perhaps more than once, and gives the function that is then called for each of its launches.
 * `startNs` is on the clock of `process.hrtime`. Launches come roughly in the order of their starts.
 * `visit` is the number of the visit whose hold the launch ran beside from start to end, and otherwise 0.
 */
export type LaunchSink = (
  shape: RecordedShape,
) => (startNs: number, durationNs: number, visit?: number) => void;

const PIECE_BYTES = 1 << 18;

/** A name may itself hold tabs. */
function deviceOf([ordinal, units, ...fields]: string[]): RecordedDevice {
  const limits = Object.fromEntries(LIMITS.map((limit, index) => [limit, Number(fields[index])]));
  const [clusters, uuid, arch, ...name] = fields.slice(LIMITS.length) as [string, string, string];
  return {
    ordinal: Number(ordinal),
    uuid,
    name: name.join('\t'),
    arch,
    units: Number(units),
    limits: { ...(limits as Record<(typeof LIMITS)[number], number>), clusters: clusters !== '0' },
  };
}

function shapeOf(fields: string[], devices: readonly RecordedDevice[]): RecordedShape {
  const number = (index: number): number => Number(fields[index]);
  return {
    device: devices[number(0)]!,
    name: fields.slice(8).join('\t'),
    gridSize: number(1),
    blockSize: number(2),
    clusterSize: number(3),
    registers: number(4),
    staticShared: number(5),
    dynamicShared: number(6),
    carveout: number(7) < 0 ? undefined : number(7),
  };
}

/** One file, and how far it has been read. */
class LogFile {
  ended = false;
  visit = 0;
  #offset = 0;
  /** The start of a line whose end has not been written. */
  #rest = Buffer.alloc(0);
  readonly #devices: RecordedDevice[] = [];
  readonly #shapes: ReturnType<LaunchSink>[] = [];

  constructor(
    readonly path: string,
    private readonly sink: LaunchSink,
  ) {}

  /** Reads on, as far as `piece` has room. It is false if nothing more has been written. */
  readInto(piece: Buffer): boolean {
    const file = openSync(this.path, 'r');
    const count = readSync(file, piece, 0, piece.length, this.#offset);
    closeSync(file);
    this.#offset += count;
    const bytes = Buffer.concat([this.#rest, piece.subarray(0, count)]);
    const whole = bytes.lastIndexOf('\n') + 1;
    this.#rest = Buffer.from(bytes.subarray(whole));
    for (let at = 0; at < whole;) {
      const end = bytes.indexOf(10, at);
      // Each line is a string of its own, so that a name that is kept does not keep the whole piece.
      this.#take(bytes.toString('utf8', at, end).split('\t'));
      at = end + 1;
    }
    return count > 0;
  }

  #take([first, ...fields]: string[]): void {
    if (first === 'device') this.#devices.push(deviceOf(fields));
    else if (first === 'shape') this.#shapes.push(this.sink(shapeOf(fields, this.#devices)));
    else if (first === 'end') this.ended = true;
    else if (first === 'visit') this.visit = Number(fields[0]);
    else this.#shapes[Number(first)]!(Number(fields[0]), Number(fields[1]), Number(fields[2] ?? 0));
  }
}

/** Follows the files in a folder, and removes each one that has ended. */
export class LaunchLog {
  /** The latest visit that a process has taken up. */
  visit = 0;
  readonly #files = new Map<string, LogFile>();
  readonly #piece = Buffer.alloc(PIECE_BYTES);

  constructor(
    private readonly folder: string,
    private readonly sink: LaunchSink,
  ) {}

  /** Passes on all that has been written since the last call, which must have ended. */
  async read(): Promise<void> {
    for (const name of readdirSync(this.folder).sort((a, b) => parseInt(a) - parseInt(b))) {
      const file = getOrCreate(this.#files, name, () => new LogFile(join(this.folder, name), this.sink));
      while (file.readInto(this.#piece)) await yieldToOthers();
      this.visit = Math.max(this.visit, file.visit);
      if (!file.ended) continue;
      rmSync(file.path);
      this.#files.delete(name);
    }
  }
}
