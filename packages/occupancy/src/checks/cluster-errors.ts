import {
  allowingForFamily,
  type CheckContext,
  type CheckSetting,
  defineCheck,
  type Verdict,
} from '@gpu/check';
import { GpuError } from '@gpu/core';
import { tableOf } from '@gpu/report';
import { COUNTING_FILE, countingKernel } from '../device/residency.js';
import { skipWithoutClusters } from './clusters.js';

/** An answer is one of these, or the code of an error. */
const ZERO = 'no-clusters';
const SOME = 'some-clusters';
const ANSWER_WORDS: Record<string, string> = { [ZERO]: 'success, 0', [SOME]: 'success, 1 or more' };
const BAD_SIZE = 'invalid-cluster-size';
const OVER_PORTABLE = 16;
/** As in AMD's test. To a block that is only a few times too big, CUDA answers success and 0. */
const HUGE_BLOCK = 2 ** 32 - 1;

/** Each bad query and its answers: HIP's from AMD's test suite, CUDA's as measured on an H100. */
const EXPECTED = {
  'a cluster of size zero': { amd: BAD_SIZE, nvidia: ZERO },
  'no cluster size anywhere': { amd: BAD_SIZE, nvidia: ZERO },
  'a cluster that is too big': { amd: BAD_SIZE, nvidia: BAD_SIZE },
  'a grid that the cluster does not divide': { amd: BAD_SIZE, nvidia: BAD_SIZE },
  "a size other than the kernel's own": { amd: BAD_SIZE, nvidia: BAD_SIZE },
  'size 16 without the non-portable opt-in': { amd: SOME, nvidia: BAD_SIZE },
  'a block that is too big': { amd: 'invalid-value', nvidia: 'invalid-value' },
  'not a device function': { amd: 'invalid-device-function', nvidia: 'invalid-handle' },
  'dynamic shared memory over the limit': { amd: ZERO, nvidia: ZERO },
  'static plus dynamic shared memory over the limit': { amd: ZERO, nvidia: ZERO },
};
type BadQuery = keyof typeof EXPECTED;

interface Answer {
  query: BadQuery;
  answer: string;
  /** What the runtime said: the number of clusters, or its name for the error. */
  raw?: string | number;
}

interface ClusterErrorsData {
  maxClusterSize: number;
  answers: Answer[];
}

function answerTo(query: BadQuery, ask: () => number): Answer {
  try {
    const clusters = ask();
    return { query, answer: clusters === 0 ? ZERO : SOME, raw: clusters };
  } catch (error) {
    // An error with no status is our own validation's: the query never reached the runtime.
    if (!(error instanceof GpuError) || error.status === undefined) throw error;
    return { query, answer: error.code, raw: error.statusName ?? error.status };
  }
}

async function measure({ device, info, timeoutMs }: CheckContext): Promise<ClusterErrorsData> {
  const kernel = await countingKernel(device, 'light', { timeoutMs });
  const { in_pairs: inPairs, with_static_shared: withStatic } = await device.kernels(
    COUNTING_FILE,
    { in_pairs: [], with_static_shared: ['ptr'] },
    { timeoutMs },
  );
  const { sharedPerBlock } = info.limits;
  const good = { block: info.waveSize, cluster: 2 };
  const maxClusterSize = kernel
    .configure({ nonPortableClusters: true })
    .maxClusterSize({ block: good.block });
  kernel.configure({ nonPortableClusters: false });

  const queries: Record<BadQuery, () => number> = {
    'a cluster of size zero': () => kernel.maxActiveClusters({ ...good, cluster: [0, 0, 0] }),
    'no cluster size anywhere': () => kernel.maxActiveClusters({ block: good.block }),
    'a cluster that is too big': () =>
      kernel.maxActiveClusters({ ...good, cluster: Math.max(maxClusterSize, OVER_PORTABLE) + 1 }),
    'a grid that the cluster does not divide': () => kernel.maxActiveClusters({ ...good, grid: 3 }),
    "a size other than the kernel's own": () => inPairs.maxActiveClusters({ ...good, cluster: [1, 2, 1] }),
    'size 16 without the non-portable opt-in': () =>
      kernel.maxActiveClusters({ ...good, cluster: OVER_PORTABLE }),
    'a block that is too big': () => kernel.maxActiveClusters({ ...good, block: HUGE_BLOCK }),
    'not a device function': () => device.maxActiveClustersOfNoKernel(good),
    'dynamic shared memory over the limit': () =>
      kernel.maxActiveClusters({ ...good, dynamicShared: sharedPerBlock + 1 }),
    'static plus dynamic shared memory over the limit': () =>
      withStatic.maxActiveClusters({ ...good, dynamicShared: sharedPerBlock }),
  };
  const answers = (Object.keys(queries) as BadQuery[]).map((query) => answerTo(query, queries[query]));
  return { maxClusterSize, answers };
}

const inWords = (answer: string): string => ANSWER_WORDS[answer] ?? answer;

function judge({ maxClusterSize, answers }: ClusterErrorsData, { info }: CheckSetting): Verdict {
  const rows = answers.map((one) => {
    const usual = EXPECTED[one.query][info.vendor];
    // Where no opt-in is needed, 16 is still too big for a device with smaller engines.
    return { ...one, expected: usual === SOME && maxClusterSize < OVER_PORTABLE ? BAD_SIZE : usual };
  });
  const wrong = rows.filter(({ answer, expected }) => answer !== expected);
  const vendor = info.vendor === 'amd' ? 'HIP' : 'CUDA';
  const table = tableOf(rows, {
    Query: ({ query }) => query,
    Expected: ({ expected }) => inWords(expected),
    Answer: ({ answer, expected }) => ({
      value: inWords(answer),
      status: answer === expected ? 'pass' : 'fail',
    }),
    'Raw answer': ({ raw = '' }) => raw,
  });
  const findings = {
    measurements: { answeredAsExpected: { value: rows.length - wrong.length, kind: 'capacity' as const } },
    evidence: [
      { title: `Answers to bad cluster queries, where the largest cluster is ${maxClusterSize}`, table },
    ],
  };
  if (wrong.length === 0) {
    return {
      ...findings,
      status: 'pass',
      summary: `all ${rows.length} bad queries got ${vendor}'s usual answer`,
    };
  }
  const failure: Verdict = {
    ...findings,
    status: 'fail',
    summary: `${wrong.length} of ${rows.length} bad queries did not get ${vendor}'s usual answer`,
    expected: wrong.map(({ query, expected }) => `${query}: ${inWords(expected)}`).join('; '),
    seen: wrong.map(({ query, answer }) => `${query}: ${inWords(answer)}`).join('; '),
    advice: `Compare with another release of the runtime than ${info.runtimeVersion}. Programs that choose a cluster size by these answers may choose one that cannot launch.`,
  };
  return allowingForFamily(failure, info);
}

export const clusterErrorsCheck = defineCheck({
  id: 'occupancy.cluster-errors',
  title: "Bad cluster queries get the vendor's usual answers",
  module: import.meta.url,
  sideBySide: true,
  skip: skipWithoutClusters,
  measure,
  judge,
});
