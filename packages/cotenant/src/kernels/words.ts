/** How a sweep's points and kernels are written, in findings and tables alike. */
import { formatCount } from '@gpu/core';
import { briefNames } from '@gpu/profile';
import type { PointLosses, SweptKernel } from './causes.js';

const NAME_LENGTH = 56;

export const baselineOf = ({ kernelMs, lostMs }: PointLosses): number => kernelMs - lostMs;

export const pointText = ({ curve, units }: Pick<PointLosses, 'curve' | 'units'>): string =>
  curve === 'partition'
    ? `a partition without ${formatCount(units, 'unit')}`
    : `${formatCount(units, 'unit')} held, ${curve}`;

/** Kernels whose brief names would be alike get longer ones, so give only those that are shown together. */
export const namesOf = (kernels: readonly Pick<SweptKernel, 'name' | 'demangled'>[]): string[] =>
  briefNames(kernels, NAME_LENGTH);
