import { emulatorArch } from '@gpu/emulator';
import type { Backend } from '../driver/backends.js';
import { invalid } from '../validate.js';

/** Whose compiler builds for a target. */
export function backendOf(target: unknown): Backend {
  if (typeof target === 'string') {
    if (/^(sm|compute)_\d{2,3}[af]?$/.test(target)) return 'cuda';
    if (/^gfx[\da-z-]+(:(sramecc|xnack)[+-])*$/.test(target)) return 'hip';
    if (target.split(':')[0] === emulatorArch) return 'emulator';
  }
  throw invalid(
    'target',
    `an architecture such as sm_90, compute_75, gfx942:xnack- or ${emulatorArch}`,
    target,
  );
}

/** The PTX that packages carry: the oldest that we support, and the first with clusters. */
const PTX_ARCHS = [70, 90];

/** The PTX targets to prebuild with a compiler that goes back only so far. NVRTC 13 begins at 75. */
export function ptxTargets(oldestArch: number, alsoFor: readonly number[] = []): string[] {
  return [...new Set([...PTX_ARCHS, ...alsoFor].map((arch) => `compute_${Math.max(arch, oldestArch)}`))];
}

/** The number of an NVIDIA target, such as 90. */
export function archNumber(target: string): number {
  return Number(/\d+/.exec(target)![0]);
}
