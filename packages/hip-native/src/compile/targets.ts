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
    `an architecture such as sm_90, compute_70, gfx942:xnack- or ${emulatorArch}`,
    target,
  );
}

/** The PTX that packages carry: the oldest that we support, and the first with clusters. */
export const ptxTargets = ['compute_70', 'compute_90'] as const;

/** The newest of {@link ptxTargets} that an NVIDIA device can run. */
export function ptxTargetFor(target: string): string | undefined {
  const version = (name: string): number => Number(/\d+/.exec(name)![0]);
  return ptxTargets.findLast((ptx) => version(ptx) <= version(target));
}
