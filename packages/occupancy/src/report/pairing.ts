import { getOrCreate, groupBy, withoutParameters } from '@gpu/core';
import { type KernelOccupancy, worstFirst } from './document.js';

/** Maps a kernel to the baseline's. */
export type Pairs = Map<KernelOccupancy, KernelOccupancy>;

type Key = (kernel: KernelOccupancy, name: string) => string;

/**
 * The namespaces that change between builds of one kernel. CUB, Thrust, libcu++ and their AMD ports name theirs after
 * their version and the architectures being built, and nvcc names a file's own after a hash.
 */
const BUILD_NAMESPACE = /\b(?:(?:CUB|THRUST|HIPCUB|ROCPRIM|_V)_\d[\dA-Z_]*|_INTERNAL_[\da-f]\w*|__\d+)::/g;

/** A kernel's C++ name without what depends on how it was built. Nor does it have the hash of an anonymous namespace. */
export function stableName({ name, demangled }: KernelOccupancy): string {
  return demangled?.replace(BUILD_NAMESPACE, '') ?? name;
}

const image = ({ arch, target }: KernelOccupancy): string => `${arch} ${target}`;
const launch = (kernel: KernelOccupancy): string => `${kernel.blockSize} ${kernel.dynamicShared}`;
const resources = (kernel: KernelOccupancy): string =>
  `${kernel.occupancy} ${kernel.registers} ${kernel.staticShared} ${kernel.spills} ${kernel.scratchBytes}`;

/**
 * The ways to match two kernels, from the surest to the loosest. A name occurs many times in a library or a Triton cache,
 * so kernels that did not change are paired first. A kernel that gains a parameter is still the same kernel.
 */
const KEYS: Key[] = [
  (kernel, name) =>
    `${image(kernel)} ${launch(kernel)} ${resources(kernel)} ${kernel.variant} ${kernel.origin?.file} ${name}`,
  (kernel, name) => `${image(kernel)} ${launch(kernel)} ${resources(kernel)} ${kernel.variant} ${name}`,
  (kernel, name) => (kernel.variant ? `${image(kernel)} ${kernel.variant} ${name}` : ''),
  (kernel, name) => `${image(kernel)} ${launch(kernel)} ${resources(kernel)} ${name}`,
  (kernel, name) => `${image(kernel)} ${launch(kernel)} ${name}`,
  (kernel, name) => `${image(kernel)} ${name}`,
  (kernel) => `${kernel.arch} ${kernel.name}`,
  (kernel, name) => `${kernel.arch} ${withoutParameters(name)}`,
];

/** Another stated launch of a kernel is no copy of it. A baseline may have been trimmed of `assumed`. */
function copyKey(kernel: KernelOccupancy): string {
  const stated = (['blockSize', 'dynamicShared'] as const).map(
    (field) => kernel.assumed?.includes(field) || kernel[field],
  );
  return `${image(kernel)} ${stated.join()} ${stableName(kernel)}`;
}

/** Finds each kernel of `after` in `before`. Where several share a name, the worst is paired with the worst. */
export function pairKernels(
  before: readonly KernelOccupancy[],
  after: readonly KernelOccupancy[],
): { pairs: Pairs; added: KernelOccupancy[]; removed: KernelOccupancy[] } {
  const pairs: Pairs = new Map();
  const names = new Map<string, string>();
  let removed = [...before].sort(worstFirst).reverse();
  let added = [...after].sort(worstFirst);
  for (const key of KEYS) {
    const keyOf = (kernel: KernelOccupancy): string =>
      key(
        kernel,
        getOrCreate(names, kernel.demangled ?? kernel.name, () => stableName(kernel)),
      );
    const waiting = groupBy(removed, keyOf);
    added = added.filter((kernel) => {
      const own = keyOf(kernel);
      const match = own ? waiting.get(own)?.pop() : undefined;
      if (match) pairs.set(kernel, match);
      return !match;
    });
    removed = [...waiting.values()].flat().sort(worstFirst).reverse();
  }
  // A kernel that several files hold is listed once, until one of its copies changes. That copy is no new kernel.
  const copied = added.length > 0 ? groupBy([...pairs.values()].sort(worstFirst), copyKey) : undefined;
  added = added.filter((kernel) => {
    const original = kernel.variant === undefined && copied?.get(copyKey(kernel))?.[0];
    if (original) pairs.set(kernel, original);
    return !original;
  });
  return { pairs, added, removed };
}
