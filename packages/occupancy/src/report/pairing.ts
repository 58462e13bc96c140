import { groupBy } from '@gpu/core';
import { displayName, type KernelOccupancy, worstFirst } from './document.js';
import { withoutParameters } from './names/parts.js';

type Key = (kernel: KernelOccupancy) => string;

const launch: Key = (kernel) => `${kernel.blockSize} ${kernel.dynamicShared}`;
const resources: Key = (kernel) =>
  `${kernel.occupancy} ${kernel.registers} ${kernel.spills} ${kernel.scratchBytes}`;

/**
 * The ways to match two kernels, from the surest to the loosest. A name occurs many times in a library or a Triton cache, so kernels that
 * did not change are paired first. The hash of an anonymous namespace changes between builds, but not its
 * demangled name; and a kernel that gains a parameter is still the same kernel.
 */
const KEYS: Key[] = [
  (kernel) => `${kernel.target} ${launch(kernel)} ${resources(kernel)} ${displayName(kernel)}`,
  (kernel) => `${kernel.target} ${launch(kernel)} ${displayName(kernel)}`,
  (kernel) => `${kernel.target} ${displayName(kernel)}`,
  (kernel) => `${kernel.arch} ${kernel.name}`,
  (kernel) => `${kernel.arch} ${withoutParameters(displayName(kernel))}`,
];

/** Maps each kernel of `after` to the same kernel in `before`. Where several share a name, the worst is paired with the worst. */
export function pairKernels(
  before: readonly KernelOccupancy[],
  after: readonly KernelOccupancy[],
): Map<KernelOccupancy, KernelOccupancy> {
  const pairs = new Map<KernelOccupancy, KernelOccupancy>();
  let earlier = [...before].sort(worstFirst).reverse();
  let later = [...after].sort(worstFirst);
  for (const key of KEYS) {
    const waiting = groupBy(earlier, key);
    later = later.filter((kernel) => {
      const match = waiting.get(key(kernel))?.pop();
      if (match) pairs.set(kernel, match);
      return !match;
    });
    earlier = [...waiting.values()].flat().sort(worstFirst).reverse();
  }
  return pairs;
}
