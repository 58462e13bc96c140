import { InputError } from '@gpu/core';
import type { IntermediateCode } from '@gpu/core/binary';
import type { KernelInfo } from './kernel-info.js';

/** An `InputError` as plain data, which can come back from a worker thread. */
export interface Problem {
  code: string;
  message: string;
}

/** What was learnt from one file, or from some of its images. */
export interface Findings {
  kernels: KernelInfo[];
  problems: Problem[];
  intermediate: IntermediateCode[];
  /** Whether there was any cubin or code object, with or without kernels. */
  machineCode: boolean;
  /** Whether the architecture filter left something out. */
  filtered: boolean;
}

export function noFindings(): Findings {
  return { kernels: [], problems: [], intermediate: [], machineCode: false, filtered: false };
}

export function mergeFindings(into: Findings, from: Findings): void {
  for (const kernel of from.kernels) into.kernels.push(kernel);
  for (const problem of from.problems) into.problems.push(problem);
  for (const code of from.intermediate) into.intermediate.push(code);
  into.machineCode ||= from.machineCode;
  into.filtered ||= from.filtered;
}

/** Records bad input, with the place where it was met. Any other error is a fault of ours, and is thrown on. */
export function recordProblem(findings: Findings, error: unknown, place?: string): void {
  if (!(error instanceof InputError)) throw error;
  findings.problems.push({ code: error.code, message: place ? `${place}: ${error.message}` : error.message });
}
