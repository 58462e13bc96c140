import type { DeviceQuery } from '../device/live-model.js';
import type { Architecture } from '../model/architectures.js';

const withLimits = (query: DeviceQuery, limits: Partial<Architecture>): DeviceQuery => ({
  ...query,
  arch: { ...query.arch, ...limits },
});

/**
 * Where `ihipOccupancyMaxActiveBlocksPerMultiprocessor` (ROCm's clr, hip_platform.cpp) departs from the hardware,
 * each as the change that makes our model err in the same way. Releases differ in which of them they have.
 */
const DEFECTS: [description: string, apply: (query: DeviceQuery) => DeviceQuery][] = [
  [
    'allows only 8 waves on a SIMD of gfx9, and 16 from gfx10',
    (query) => withLimits(query, { wavesPerSimd: query.arch.waveSize === 64 ? 8 : 16 }),
  ],
  ['ignores the step in which LDS is granted', (query) => withLimits(query, { sharedStep: 1 })],
  ['ignores the limit on barriers', (query) => withLimits(query, { barriers: 0 })],
  [
    "ignores the trap handler's SGPRs",
    (query) => ({ ...query, sgprs: Math.max(0, (query.sgprs ?? 0) - 16) }),
  ],
  // Older releases look for "true" in `.workgroup_processor_mode`, where the compiler writes 1.
  [
    'takes a kernel in WGP mode to be in CU mode, and so answers for half a unit',
    (query) => ({ ...query, cuMode: true }),
  ],
  [
    "counts only one CU's half of a WGP's LDS",
    (query) =>
      query.cuMode || !query.arch.rdna
        ? query
        : withLimits(query, { sharedSizes: [query.arch.maxSharedPerBlock] }),
  ],
];

/** The fewest of HIP's known defects that turn the model's answer into exactly the runtime's; none if no set does. */
export function hipDefectsBehind(
  query: DeviceQuery,
  answer: (query: DeviceQuery) => number,
  runtime: number,
): string[] {
  if (!query.arch.name.startsWith('gfx')) return [];
  const sets = Array.from({ length: 2 ** DEFECTS.length }, (_, bits) =>
    DEFECTS.filter((_defect, at) => bits & (1 << at)),
  ).sort((a, b) => a.length - b.length);
  const found = sets.find(
    (set) => answer(set.reduce((erring, [, apply]) => apply(erring), query)) === runtime,
  );
  return found?.map(([description]) => description) ?? [];
}
