import { timeOnDevice, type Device, type TimingOptions, type WaitOptions } from '@gpu/hip-native';
import { summarize, type Summary } from '@gpu/core';
import { gigabytesPerSecond } from '../sizes.js';
import { follow } from '../staging/in-flight.js';

/** A rate in GB/s: the median of some repeats, and their robust standard deviation. */
export interface Rate extends Readonly<Summary> {}

/** The most that plain pinned copies move between host and device. */
export interface Link {
  /** The rate to the device, with nothing going back. */
  readonly oneWay: Rate;
  /** The rate in each direction, with both busy at once. */
  readonly twoWay: Rate;
}

/** Enough that the start and the end of a repeat cost nothing. */
const COPIES_OF_REPEAT = 8;
const REPEATS = { minRepeats: 9, maxRepeats: 21, budgetMs: 1000 };

/** Times back-to-back copies of `copyBytes`, which depend on no kernel and on no other stream. */
export async function measureLink(device: Device, copyBytes: number, options: WaitOptions): Promise<Link> {
  using onDevice = await device.alloc(2 * copyBytes, options);
  using onHost = await device.alloc(2 * copyBytes, { ...options, kind: 'pinned' });
  using downloads = device.createStream();
  const uploads = device.stream;

  const rate = async (bothWays: boolean, repeats: TimingOptions): Promise<Rate> => {
    const queue = (): void => {
      follow(downloads, uploads);
      for (let copy = 0; copy < COPIES_OF_REPEAT; copy++) {
        onDevice.copyFrom(onHost.slice(0, copyBytes));
        if (bothWays) onHost.slice(copyBytes).copyFrom(onDevice.slice(copyBytes), { stream: downloads });
      }
      follow(uploads, downloads);
    };
    const { samplesMs } = await timeOnDevice(device, queue, {
      ...options,
      ...repeats,
      queueAhead: false,
      warmUpMs: 0,
    });
    return summarize(samplesMs.map((ms) => gigabytesPerSecond(COPIES_OF_REPEAT * copyBytes, ms)));
  };
  // An idle link has slowed down to save power.
  await rate(true, { maxRepeats: 1 });
  return { oneWay: await rate(false, REPEATS), twoWay: await rate(true, REPEATS) };
}
