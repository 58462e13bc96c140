import { roundDown } from '@gpu/core';
import type { GpuEvent, Region } from '@gpu/hip-native';
import { GiB, PAGE_BYTES, pieces } from '../sizes.js';
import { follow } from '../staging/in-flight.js';
import type { Allocate } from './working-set.js';

/** Keeps the part that fits from being evicted, by never migrating the rest: kernels use that in place. */
function advise(fitting: Region<'managed'>, rest: Region<'managed'>, readOnly: boolean): void {
  fitting.advise('preferred-location', 'device');
  if (readOnly) fitting.advise('read-mostly');
  rest.advise('preferred-location', 'host');
  rest.advise('accessed-by', 'device');
}

/** One managed allocation, which the driver pages. */
export const allocateManaged: Allocate = async (
  device,
  { residentBytes, overflowBytes },
  workload,
  options,
) => {
  const data = await device.alloc(residentBytes + overflowBytes, { ...options, kind: 'managed' });
  const fitting = data.slice(0, residentBytes);
  if (workload.advise) advise(fitting, data.slice(residentBytes), workload.readOnly);
  const prefetches = device.createStream();
  // The piece in use and the one on its way must both fit, or the second would evict the first.
  const launchBytes = Math.max(PAGE_BYTES, roundDown(Math.min(GiB, residentBytes / 4), PAGE_BYTES));

  return {
    regions: [data],
    async queue({ walk, launch }, inFlight) {
      const kernels = device.stream;
      const rolling = workload.prefetch && !workload.advise && walk.access === 'sequential';
      if (workload.prefetch && !rolling) fitting.prefetch('device');
      let previousStart: GpuEvent | undefined;
      for (const [start, length] of pieces(walk.length, launchBytes)) {
        if (rolling) {
          // This piece moves while the kernel before it runs, and no sooner.
          using gate = previousStart ?? kernels.record();
          prefetches.waitFor(gate);
          data.slice(start, length).prefetch('device', { stream: prefetches });
          follow(kernels, prefetches);
          previousStart = kernels.record();
        }
        launch({ head: data, tail: null, byteOffset: 0, walk, start, length });
        await inFlight.add(kernels, length * walk.density);
      }
      previousStart?.dispose();
    },
  };
};
