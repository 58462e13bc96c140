import { ON_AN_IDLE_GPU, type Findings, type Verdict } from '@gpu/check';
import { formatCount, formatPercent, formatRanges, formatSize, groupBy } from '@gpu/core';
import { tableOf, type Evidence } from '@gpu/report';
import { REPLACE_IT } from '../units/wrong-bits.js';
import type { MemoryData } from './measure.js';
import { addressIn, memoryTests } from './patterns.js';
import type { MemoryErrors, WrongWord } from './sweeper.js';

/** With less of the memory free than this, something else is using the GPU. */
export const LEAST_FREE_SHARE = 0.5;
const LEAST_GATHERED_SHARE = 0.9;
/** Where the memory is the host's, a container's limit can leave the test far less than is free. */
const LEAST_COVERED_SHARE = 0.2;
const LISTED_WORDS = 16;

const hex = (value: number | bigint, digits = 0): string => `0x${value.toString(16).padStart(digits, '0')}`;

function bitList(mask: bigint): string {
  return formatRanges(
    Array.from({ length: 64 }, (_, bit) => bit).filter((bit) => (mask >> BigInt(bit)) & 1n),
  );
}

/** Which bits were wrong, and where. */
export function describeErrors({
  count,
  overflowed,
  bits,
  leastOffset,
  greatestOffset,
}: MemoryErrors): string {
  const where =
    leastOffset === greatestOffset
      ? `the word at offset ${hex(leastOffset)}`
      : `words at offsets ${hex(leastOffset)} to ${hex(greatestOffset)}`;
  const noun = (bits & (bits - 1n)) === 0n ? 'bit' : 'bits';
  return `${noun} ${bitList(bits)} of ${where}, in ${overflowed ? 'at least ' : ''}${formatCount(count, 'read')}`;
}

/** A word that holds what the first test wrote to another offset shows that the two are one cell. */
function aliasing(words: readonly WrongWord[], testedBytes: number): string | undefined {
  const aliased = words.find(({ pass, seen }) => {
    const address = addressIn(seen);
    // A word that reads as zero is more likely dead than an alias of offset 0.
    return pass === 0 && address > 0n && address < testedBytes && address % 8n === 0n;
  });
  return (
    aliased &&
    `offset ${hex(aliased.offset)} holds what was written to offset ${hex(addressIn(aliased.seen))}`
  );
}

function wrongWordsEvidence(words: readonly WrongWord[]): Evidence {
  const byOffset = [...groupBy(words, ({ offset }) => offset)]
    .sort(([a], [b]) => a - b)
    .slice(0, LISTED_WORDS);
  const table = tableOf(byOffset, {
    Offset: ([offset]) => ({ value: offset, text: hex(offset) }),
    'Wrong bits': ([, reads]) =>
      bitList(reads.reduce((mask, { expected, seen }) => mask | (expected ^ seen), 0n)),
    'First found by': ([, [read]]) => memoryTests[read!.pass]!.name,
    Written: ([, [read]]) => hex(read!.expected, 16),
    Read: ([, [read]]) => hex(read!.seen, 16),
  });
  return { title: 'The first wrong words', table };
}

export function judgeMemory({
  totalBytes,
  freeBytes,
  wantedBytes,
  testedBytes,
  tests,
  movedBytes,
  ms,
  errors,
}: MemoryData): Verdict {
  const share = testedBytes / totalBytes;
  const covered = `${formatSize(testedBytes)}, ${formatPercent(share, 1)} of the device's memory`;
  const measurements: Findings['measurements'] = {
    testedBytes: { value: testedBytes, unit: 'B', kind: 'info' },
    shareCovered: { value: Number((100 * share).toFixed(1)), unit: '%', kind: 'info' },
    wrongReads: { value: errors?.count ?? 0, kind: 'info' },
    ...(ms > 0 && { speed: { value: movedBytes / ms / 1e6, unit: 'GB/s', kind: 'info' } }),
  };
  if (errors) {
    const alias = aliasing(errors.first, testedBytes);
    return {
      status: 'fail',
      summary: alias
        ? `two addresses reach the same memory: ${alias}`
        : `wrong data in ${describeErrors(errors)}`,
      measurements,
      evidence: [wrongWordsEvidence(errors.first)],
      expected: `each word reads as it was written, in ${covered}`,
      seen: `wrong data in ${describeErrors(errors)}. Offsets count through the tested memory, and are not physical addresses`,
      advice: REPLACE_IT,
    };
  }
  if (
    freeBytes >= LEAST_FREE_SHARE * totalBytes &&
    testedBytes > LEAST_GATHERED_SHARE * wantedBytes &&
    share >= LEAST_COVERED_SHARE
  ) {
    const which = tests < memoryTests.length ? `${tests} of the ${memoryTests.length} tests found ` : '';
    return { status: 'pass', summary: `${which}no wrong bits in ${covered}`, measurements };
  }
  return {
    status: 'inconclusive',
    summary: `no wrong bits, but the test could cover only ${covered}`,
    measurements,
    expected: 'most of the memory free for this process to take',
    seen: `${formatSize(freeBytes)} of ${formatSize(totalBytes)} was free, and ${formatSize(testedBytes)} could be allocated`,
    advice: ON_AN_IDLE_GPU,
  };
}
