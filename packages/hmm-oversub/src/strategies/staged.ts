import { Pipeline } from '../staging/pipeline.js';
import { sequentialWalk } from '../worker/walk.js';
import type { Allocate } from './working-set.js';

/** What fits stays on the device, and the rest streams through it. */
export const allocateStaged: Allocate = async (device, layout, _workload, options) => {
  const pipeline = await Pipeline.create(device, layout, options);
  return {
    regions: [pipeline.resident, pipeline.overflow],
    queue: ({ use, launch }, inFlight) =>
      pipeline.queue(
        ({ data, byteOffset }) => {
          const walk = sequentialWalk(data.byteLength);
          launch({ head: data, tail: null, byteOffset, walk, start: 0, length: walk.length });
        },
        use,
        inFlight,
      ),
  };
};
