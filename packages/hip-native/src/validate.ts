import { GpuError, validatorFor, type Validator } from '@gpu/core';

/** The common checks of arguments. In this package a bad argument is a `GpuError`, as every other failure is. */
export const {
  invalid,
  requireInteger,
  requireNumber,
  requireObject,
  requireOneOf,
  requireText,
  requireTexts,
  requireTimeout,
}: Validator<GpuError> = validatorFor(GpuError);
