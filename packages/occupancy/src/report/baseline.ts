import { invalid, requireInteger, requireNumber } from '@gpu/report';
import type { KernelOccupancy, OccupancyReport } from './document.js';
import { checkLaunch, checkRules } from './launches.js';
import { readStored } from './stored-file.js';

const TEXTS = ['demangled', 'target'] as const;
const COUNTS = [
  'staticShared',
  'dynamicShared',
  'blockSize',
  'barriers',
  'agprs',
  'sgprs',
  'scratchBytes',
] as const;

/** Checks what the gate reads. A wrong type there would compare as false, and so pass. */
function checkKernel(value: unknown, at: number): void {
  const kernel = Object(value) as Record<keyof KernelOccupancy, unknown>;
  const label = (field: string): string => `kernels[${at}].${field}`;
  for (const field of ['name', 'arch', ...TEXTS.filter((optional) => optional in kernel)] as const) {
    if (typeof kernel[field] !== 'string') throw invalid(label(field), 'a string', kernel[field]);
  }
  for (const field of ['registers', ...COUNTS.filter((optional) => optional in kernel)] as const) {
    if (!Number.isInteger(kernel[field])) requireInteger(label(field), kernel[field]);
  }
  if (kernel.note === undefined || 'occupancy' in kernel)
    requireNumber(label('occupancy'), kernel.occupancy, 0, 1);
  if ('spills' in kernel && typeof kernel.spills !== 'boolean') {
    throw invalid(label('spills'), 'true or false', kernel.spills);
  }
}

/**
 * An earlier report, from its JSON. `path` names it in errors.
 * @throws InputError `invalid-baseline`, `invalid-json`, `cut-off` or `newer-schema`.
 */
export function parseBaseline(text: string, path = 'the text'): OccupancyReport {
  const file = { path, what: 'the JSON output of gpu occupancy', code: 'invalid-baseline' };
  return readStored(text, file, ({ schemaVersion, kernels, launches = [], defaults }) => {
    if (schemaVersion !== 1) throw invalid('schemaVersion', '1', schemaVersion);
    if (!Array.isArray(kernels)) throw invalid('kernels', 'a list', kernels);
    kernels.forEach(checkKernel);
    return {
      schemaVersion,
      kind: 'occupancy',
      launches: checkRules(launches),
      defaults: checkLaunch(Object(defaults) as object, 'defaults.'),
      kernels: kernels as KernelOccupancy[],
    };
  });
}
