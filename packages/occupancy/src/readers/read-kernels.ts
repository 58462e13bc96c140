import { InputError, invalid } from '@gpu/core';
import { terminalSafe } from '@gpu/report';
import { readPath } from '#read-path';
import { memorySource } from '@gpu/core/binary';
import type { Scan, Problem } from './scan.js';
import type { KernelInfo, ReadOptions } from './kernel-info.js';
import { whyNoKernels } from './no-kernels.js';
import { readSource } from './survey.js';

const MAX_WARNINGS = 50;
/** The message of an error with one of these codes names its file already. */
const FILE_ERRORS = ['file-not-found', 'file-unreadable'];

function find(input: string | Uint8Array | ArrayBuffer, options: ReadOptions): Promise<Scan> {
  if (typeof input === 'string') return readPath(input, options);
  const bytes = ArrayBuffer.isView(input) ? input : new Uint8Array(input);
  return readSource(memorySource(bytes), options);
}

/** Does what `readKernels` does, and also gives the problems that kept part of the input from being read. */
export async function readInput(
  pathOrBytes: string | Uint8Array | ArrayBuffer,
  options: ReadOptions,
): Promise<{ kernels: KernelInfo[]; problems: Problem[] }> {
  const { arch: wanted, onWarning } = options;
  const isPath = typeof pathOrBytes === 'string';
  if (isPath ? !pathOrBytes : !ArrayBuffer.isView(pathOrBytes) && !(pathOrBytes instanceof ArrayBuffer)) {
    throw invalid('pathOrBytes', 'a path, a Uint8Array or an ArrayBuffer', pathOrBytes);
  }
  if (wanted !== undefined && typeof wanted !== 'function')
    throw invalid('options.arch', 'a function', wanted);
  const about = (message: string): string =>
    terminalSafe(`${isPath ? pathOrBytes : 'the input'}: ${message}`);

  const scan = await find(pathOrBytes, options).catch((error: unknown) => {
    throw error instanceof InputError && !FILE_ERRORS.includes(error.code)
      ? new InputError(error.code, about(error.message), { cause: error })
      : error;
  });
  // A kernel of no known architecture is kept, since it may be one that is wanted.
  const kernels = scan.kernels.filter(({ arch }) => !wanted || !arch || wanted(arch));
  const explainedByFilter = scan.filtered && scan.problems.length === 0;
  if (scan.kernels.length === 0 && !explainedByFilter) {
    const { code, message } = whyNoKernels(scan);
    throw new InputError(code, about(message));
  }

  const warnings = [...new Set(scan.problems.map(({ message }) => message))];
  const unlinked = kernels.filter(({ origin }) => origin.unlinked).length;
  if (unlinked > 0) {
    warnings.unshift(
      `${unlinked} of ${kernels.length} kernels are relocatable device code, whose resources may grow in the device link`,
    );
  }
  for (const warning of warnings.slice(0, MAX_WARNINGS)) onWarning?.(about(warning));
  if (warnings.length > MAX_WARNINGS) onWarning?.(about(`${warnings.length - MAX_WARNINGS} more warnings`));
  return { kernels, problems: scan.problems };
}

/**
 * Lists the kernels of a binary, a build log or a folder of them, given as a path or as bytes. Paths need
 * Node; bytes also work in a browser. Throws an `InputError` that names the cause if there is no kernel to
 * list, unless `options.arch` left them all out.
 */
export async function readKernels(
  pathOrBytes: string | Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): Promise<KernelInfo[]> {
  return (await readInput(pathOrBytes, options)).kernels;
}
