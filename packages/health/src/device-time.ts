import type { Device } from '@gpu/hip-native';

/** The device's own time for the work that `queue` puts on its stream. */
export async function deviceMs({ stream }: Device, queue: () => void): Promise<number> {
  using start = stream.record({ timed: true });
  queue();
  using end = stream.record({ timed: true });
  await end.synchronize();
  return end.msSince(start);
}
