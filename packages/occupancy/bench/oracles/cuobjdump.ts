import { type Listed, output } from './listing.js';

export const cuobjdump: string = process.env.CUOBJDUMP ?? 'cuobjdump';

/** The kernels that `cuobjdump -res-usage` prints for a library, an archive or a fatbin. */
export function listWithCuobjdump(file: string): Listed[] {
  const kernels: Listed[] = [];
  let target = '';
  let name = '';
  for (const line of output(cuobjdump, ['-res-usage', file]).split('\n')) {
    target = /^arch = (\w+)/.exec(line)?.[1] ?? target;
    name = /^ Function (.*):$/.exec(line)?.[1] ?? name;
    // Device functions are listed too. Only a kernel has the constant bank of parameters.
    if (line.startsWith('  REG:') && line.includes('CONSTANT[0]:')) {
      const fields = line
        .trim()
        .split(' ')
        .map((field) => field.split(':') as [string, string]);
      kernels.push({ name, target, stated: Object.fromEntries(fields) });
    }
  }
  return kernels;
}
