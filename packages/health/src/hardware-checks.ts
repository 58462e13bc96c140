import type { Check } from '@gpu/check';

/** The checks that run kernels on one GPU. */
export const hardwareChecks: readonly Check[] = [];
