import { GiB, pieces } from '../sizes.js';
import type { Allocate } from './working-set.js';

/** Short enough to show progress, and long enough that the end of a kernel costs little. */
const LAUNCH_BYTES = 8 * GiB;

/** What fits stays on the device, and kernels use the rest in pinned host memory, across the link. */
export const allocateZeroCopy: Allocate = async (device, layout, _workload, options) => {
  const head = await device.alloc(layout.residentBytes, options);
  const tail = await device.alloc(layout.overflowBytes, { ...options, kind: 'mapped' });
  return {
    regions: [head, tail],
    async queue({ walk, launch }, inFlight) {
      for (const [start, length] of pieces(walk.length, LAUNCH_BYTES)) {
        launch({ head, tail, byteOffset: 0, walk, start, length });
        await inFlight.add(device.stream, length * walk.density);
      }
    },
  };
};
