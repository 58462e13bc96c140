/** What the memory test writes, and in which order. */

/** The 64-bit word at a byte offset is `offset × factor XOR mask`. */
export interface Pattern {
  readonly factor: bigint;
  readonly mask: bigint;
}

/** One sweep over all the memory. It reads, writes, or does both to each word in turn. */
export interface Pass {
  readonly expected?: Pattern;
  readonly next?: Pattern;
  readonly downwards?: boolean;
}

const ALL_ONES = 2n ** 64n - 1n;
const inverse = ({ factor, mask }: Pattern): Pattern => ({ factor, mask: mask ^ ALL_ONES });

/** An odd factor keeps the offsets distinct, and makes all 64 bits vary. */
export const OWN_ADDRESS: Pattern = { factor: 0x9e3779b97f4a7c15n, mask: 0n };
/** The product of this and the factor of {@link OWN_ADDRESS} is 1, modulo 2^64. */
const UNDOING_FACTOR = 0xf1de83e19937733dn;

/** The offset at which {@link OWN_ADDRESS} has this word. For most words it is far beyond any memory. */
export function addressIn(word: bigint): bigint {
  return BigInt.asUintN(64, word * UNDOING_FACTOR);
}

/** Each byte has one bit set, which is a place further in the next byte, and at the next step. */
function walkingOne(step: number): Pattern {
  let mask = 0n;
  for (let byte = 0; byte < 8; byte++) mask |= 1n << BigInt(8 * byte + ((byte + step) % 8));
  return { factor: 0n, mask };
}

/** Both sweeps go upwards, so all the rest of the memory passes through the caches between a word's write and its read. */
const writeAndRead = (pattern: Pattern): Pass[] => [{ next: pattern }, { expected: pattern }];

const movingInversions = (pattern: Pattern): Pass[] => [
  { next: pattern },
  { expected: pattern, next: inverse(pattern) },
  { expected: inverse(pattern), next: pattern, downwards: true },
  { expected: pattern },
];

const ones = Array.from({ length: 8 }, (_, step) => walkingOne(step));
const BACKGROUNDS: Pattern[] = [
  { factor: 0n, mask: 0n },
  { factor: 0xd1342543de82ef95n, mask: 0x5851f42d4c957f2dn },
];

/** A run that does less work takes the first of these, which alone finds most faults, and as many more as it can. */
export const memoryTests: readonly { readonly name: string; readonly passes: readonly Pass[] }[] = [
  { name: 'own address', passes: [OWN_ADDRESS, inverse(OWN_ADDRESS)].flatMap(writeAndRead) },
  ...BACKGROUNDS.map((pattern) => ({ name: 'moving inversions', passes: movingInversions(pattern) })),
  ...ones.map((pattern) => ({
    name: 'walking bits',
    passes: [pattern, inverse(pattern)].flatMap(writeAndRead),
  })),
];
