import { setTimeout as sleep } from 'node:timers/promises';
import type { CheckContext } from '@gpu/check';
import { formatDuration, GpuError, MAX_TIMEOUT_MS, within } from '@gpu/core';
import type { Device } from '@gpu/hip-native';
import { openSensors, type SensorReading } from '../driver/sensors.js';
import { otherWork, unitsLeftOut } from '../other-work.js';
import { gigaflops, UnitRunner, type Run } from '../units/runner.js';
import { kindsOfWork, type Work } from '../units/work.js';
import { mistakesIn, type Mistake } from '../units/wrong-bits.js';

/** The first of these that a device has draws the most power. */
const HOTTEST_WORK = ['matrix FP16', 'FP32'];
/** Long enough to hide the host's waits, and far too short for a watchdog. */
const HOT_RUN_MS = 40;
/** Between hot runs, the other kinds of work are checked in turn on the hot units. */
const OTHER_RUN_MS = 0.5;
const READING_MS = 200;
/** The burn of a GPU ends early with this many, since more would say nothing new. */
const MOST_MISTAKES = 1000;

export interface BurnReading extends SensorReading {
  seconds: number;
  gigaflops: number;
}

export interface BurnData {
  hottest: string;
  seconds: number;
  groups: number[][];
  /** How many runs there were of each kind of work. */
  runs: Map<string, number>;
  mistakes: Mistake[];
  readings: BurnReading[];
  disturbance?: string | undefined;
}

/** One device's burn. */
class Burn {
  readonly data: BurnData;
  readonly #rounds = new Map<Work, number>();
  readonly #hottest: Work;
  #seed = 0;

  private constructor(
    readonly device: Device,
    private readonly works: Work[],
    private readonly runners: [UnitRunner, UnitRunner, UnitRunner],
  ) {
    this.#hottest = HOTTEST_WORK.flatMap((name) => works.filter((work) => work.name === name))[0]!;
    const { groups } = runners[0].topology;
    this.data = {
      hottest: this.#hottest.name,
      seconds: 0,
      groups,
      runs: new Map(),
      mistakes: [],
      readings: [],
    };
  }

  /** The runners are disposed of with the device. */
  static async prepare(device: Device, scale: number): Promise<Burn> {
    const open = (): Promise<UnitRunner> => UnitRunner.open(device);
    const burn = new Burn(device, await kindsOfWork(device), [await open(), await open(), await open()]);
    burn.data.disturbance = await otherWork(device);
    await burn.#checkAgainstHost();
    for (const work of burn.works) {
      const runs = await burn.runners[0].lengthen(
        work,
        scale * (work === burn.#hottest ? HOT_RUN_MS : OTHER_RUN_MS),
      );
      for (const run of runs) burn.#verify(run);
      burn.#rounds.set(work, runs.at(-1)!.rounds);
    }
    return burn;
  }

  async run(durationMs: number, onReading: () => void): Promise<BurnData> {
    const { data, device } = this;
    const sensors = openSensors(device.info);
    const start = performance.now();
    const elapsedMs = (): number => performance.now() - start;
    const others = this.works.filter((work) => work !== this.#hottest);
    let [turn, nextReadingMs] = [0, 0];
    const repeat = async (step: () => Promise<unknown>): Promise<void> => {
      do await step();
      while (elapsedMs() < durationMs && data.mistakes.length < MOST_MISTAKES);
    };
    const heat = async (runner: UnitRunner): Promise<void> => {
      const speed = gigaflops(this.#hottest, await this.#runOnce(runner, this.#hottest));
      if (elapsedMs() < nextReadingMs) return;
      nextReadingMs = elapsedMs() + READING_MS;
      data.readings.push({ ...sensors.read(), seconds: elapsedMs() / 1000, gigaflops: speed });
      onReading();
    };
    // While one hot run is on the device the next is already queued, so the device never waits for the host.
    const [first, second, third] = this.runners;
    await Promise.all([
      repeat(() => heat(first)),
      repeat(() => heat(second)),
      repeat(() => this.#runOnce(third, others[turn++ % others.length]!)),
    ]);
    data.seconds = elapsedMs() / 1000;
    await this.#checkAgainstHost();
    data.disturbance ??= await otherWork(device);
    return data;
  }

  async #runOnce(runner: UnitRunner, work: Work): Promise<Run> {
    return this.#verify(await runner.run(work, this.#seed++, this.#rounds.get(work)!));
  }

  async #checkAgainstHost(): Promise<void> {
    for (const work of this.works) this.#verify(await this.runners[0].runExact(work, this.#seed++));
  }

  #verify(run: Run): Run {
    const { data } = this;
    data.runs.set(run.work, (data.runs.get(run.work) ?? 0) + 1);
    data.mistakes.push(
      ...mistakesIn(
        [run],
        data.mistakes.filter((mistake) => mistake.run.expected !== undefined),
      ),
    );
    data.disturbance ??= unitsLeftOut(this.device, [run]);
    return run;
  }
}

function progressOf(burns: readonly Burn[], durationMs: number): string {
  const latest = burns.flatMap(({ data }) => data.readings.at(-1) ?? []);
  const each = (figure: 'powerWatts' | 'temperatureC', unit: string): string[] => {
    const known = latest.flatMap((reading) => reading[figure] ?? []);
    return known.length > 0 ? [`${known.map(Math.round).join('/')} ${unit}`] : [];
  };
  const seconds = Math.floor(Math.max(...latest.map((reading) => reading.seconds)));
  const wrong = burns
    .filter(({ data }) => data.mistakes.length > 0)
    .map(({ device }) => `wrong bits on device ${device.info.index}`);
  return [
    `${seconds} s of ${formatDuration(durationMs)}`,
    ...each('powerWatts', 'W'),
    ...each('temperatureC', '°C'),
    ...wrong,
  ].join(', ');
}

/** By each device's index. One device's failure or hang does not end the others' burns. */
export type Burns = Map<number, PromiseSettledResult<BurnData>>;

/** Rejects unless `work` ends within `lateMs` of the moment `due`. */
async function unlessLate<T>(work: Promise<T>, due: Promise<unknown>, lateMs: number): Promise<T> {
  await Promise.race([work, due]);
  const done = await within(work, lateMs);
  if (done !== undefined) return done;
  throw new GpuError('timeout', `it hung: its work was ${formatDuration(lateMs)} overdue`, {
    remedy: "Look for the GPU driver's messages in dmesg. If the device is only slow, raise --timeout.",
  });
}

export async function measureBurn({
  device: first,
  devices = [first],
  options,
  scale,
  progress,
  timeoutMs,
}: Pick<CheckContext, 'device' | 'devices' | 'options' | 'scale' | 'progress'> &
  Partial<Pick<CheckContext, 'timeoutMs'>>): Promise<Burns> {
  const durationMs = Number(options.durationMs);
  // Both waits for a GPU that has hung must end before the check's own time does, or the others' results are lost.
  const lateMs = timeoutMs && devices.length > 1 ? (timeoutMs - durationMs) / 3 : MAX_TIMEOUT_MS;
  const starting = devices.map((device) => Burn.prepare(device, scale));
  const firstReady = Promise.any(starting).catch(() => {});
  const preparing = starting.map((burn) => unlessLate(burn, firstReady, lateMs));
  // All start together, so that the node's power supply and cooling carry the whole load.
  const ready = (await Promise.allSettled(preparing)).flatMap((outcome) =>
    outcome.status === 'fulfilled' ? outcome.value : [],
  );
  const over = sleep(durationMs, undefined, { ref: false });
  const outcomes = await Promise.allSettled(
    preparing.map(async (burn) => {
      const burning = (await burn).run(durationMs, () => progress(progressOf(ready, durationMs)));
      return unlessLate(burning, over, lateMs);
    }),
  );
  return new Map(devices.map(({ info }, at) => [info.index, outcomes[at]!]));
}
