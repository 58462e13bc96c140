/** What a verdict may claim of a GPU that we have not measured, or that is in a restricted mode. */
import { formatCount } from '@gpu/core';
import { modeNames, type DeviceInfo } from '@gpu/hip-native';
import type { Result } from '@gpu/report';
import type { Verdict } from './check.js';

/** The advice for a `warn` whose expectation comes from another GPU, or from reading source. */
export function unmeasuredAdvice(info: Pick<DeviceInfo, 'arch' | 'modes'>): string {
  const modes = modeNames(info);
  return (
    `This expectation has not been measured on ${info.arch}${modes.length > 0 ? ` with ${modes.join(', ')}` : ''}, ` +
    "so the GPU may well be healthy. Please run `gpu check --output report.json` and send that file to this toolkit's " +
    'maintainers: it holds what they need to correct the expectation.'
  );
}

/** Where the built-in checks' expectations have been measured. Paging has been measured on no real GPU. */
const MEASURED_ARCHS = { scheduling: ['sm_90', 'emu1'], paging: ['emu1'] };

/** Whether we have measured how this family of GPU schedules work, or how it pages managed memory. */
export function isMeasuredOn({ arch }: Pick<DeviceInfo, 'arch'>, subject: 'scheduling' | 'paging'): boolean {
  return MEASURED_ARCHS[subject].includes(arch);
}

/**
 * For a verdict whose expectation is what we have measured, and not what a vendor promises. On a family of GPU that
 * we have not measured, its `fail` becomes a `warn` that says so, and anything but a pass or a skip asks for
 * the report.
 */
export function allowingForFamily(
  verdict: Verdict,
  info: Pick<DeviceInfo, 'arch' | 'modes'>,
  subject: 'scheduling' | 'paging' = 'scheduling',
): Verdict {
  if (isMeasuredOn(info, subject)) return verdict;
  if (verdict.status === 'warn' || verdict.status === 'inconclusive') {
    return { ...verdict, advice: `${verdict.advice} ${unmeasuredAdvice(info)}` };
  }
  if (verdict.status !== 'fail') return verdict;
  const summary = `${verdict.summary} (this expectation has not been measured on ${info.arch})`;
  return { ...verdict, status: 'warn', summary, advice: unmeasuredAdvice(info) };
}

/** For a verdict that rests on having every unit: it does not blame a GPU whose mode may have withheld some. */
export function allowingForModes(verdict: Verdict, info: DeviceInfo): Verdict {
  if (verdict.status !== 'fail') return verdict;
  const { mps, cuMask, mig } = info.modes ?? {};
  const { summary } = verdict;
  if (mps || cuMask) {
    const [mode, cause] = mps
      ? [
          'MPS',
          "MPS can limit a process to some of the units, and runs other processes' kernels on the same ones",
        ]
      : ['HSA_CU_MASK', 'HSA_CU_MASK keeps kernels off some of the CUs that HIP reports'];
    const advice = `${cause}, so this does not show a fault. Run it again without ${mode}.`;
    return { ...verdict, status: 'inconclusive', summary: `under ${mode}: ${summary}`, advice };
  }
  if (!mig) return verdict;
  return {
    ...verdict,
    status: 'warn',
    summary: `on a MIG slice: ${summary}`,
    advice: unmeasuredAdvice(info),
  };
}

/** Says what a run on MIG slices has left out, so that its passes are not taken for the whole GPU's. */
export function migResults(checked: readonly DeviceInfo[]): Result[] {
  const slices = checked.filter(({ modes }) => modes?.mig);
  if (slices.length === 0) return [];
  const seen = slices.map(({ index, modes, units }) => `device ${index} is ${modes!.mig}, with ${units} SMs`);
  return [
    {
      id: 'node.mig',
      device: null,
      status: 'warn',
      summary: `only ${formatCount(slices.length, 'MIG slice')} checked: not the GPU's other slices, nor any GPU that MIG hides`,
      measurements: {},
      expected: 'whole GPUs',
      seen: seen.join('; '),
      advice:
        "A process sees at most one slice of a GPU, and before driver 570 no other GPU. The rest of the node's units " +
        'and memory were not checked. Run this once for each MIG UUID that `nvidia-smi -L` lists, with ' +
        'CUDA_VISIBLE_DEVICES set to it.',
    },
  ];
}
