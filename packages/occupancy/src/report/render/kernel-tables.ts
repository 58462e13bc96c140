import { type Cell, formatSize, type Table } from '@gpu/report';
import { displayName, type KernelOccupancy, type OccupancyReport, percent } from '../document.js';
import { shortName } from '../names/parts.js';

const ASSUMED_MARK = '*';

export function spillText({ spills, spillBytes, scratchBytes }: KernelOccupancy): string {
  if (spills) return spillBytes ? `${spillBytes} B` : 'yes';
  return spills === undefined && scratchBytes > 0 ? 'maybe' : '';
}

function figures(kernel: KernelOccupancy): Cell[] {
  const { occupancy = null, registers, agprs, assumed, blockSize } = kernel;
  const shared = kernel.staticShared + kernel.dynamicShared;
  const mark = (field: (typeof assumed)[number]): string => (assumed.includes(field) ? ASSUMED_MARK : '');
  return [
    {
      value: occupancy,
      text: occupancy === null ? '-' : percent(occupancy),
      ...(occupancy === 0 && { status: 'fail' }),
    },
    kernel.blocksPerUnit ?? null,
    kernel.target.replace(/:sramecc[+-]/, ''),
    { value: blockSize, text: `${blockSize}${mark('blockSize')}` },
    { value: registers, text: agprs ? `${registers}+${agprs}a` : String(registers) },
    { value: shared, text: `${formatSize(shared)}${mark('dynamicShared')}` },
    spillText(kernel),
  ];
}

function advice({ reason, next, note }: KernelOccupancy): string {
  return [reason && `cannot launch: ${reason}`, next?.summary, note].filter(Boolean).join('; ');
}

const FIGURES = ['Occupancy', 'Blocks', 'Arch', 'Threads', 'Regs', 'Shared', 'Spill'];

const limitersOf = ({ limiters = [] }: KernelOccupancy): string => limiters.join(', ');

/** Short names, but whole ones for overloads that would otherwise look alike. */
function namesOf(kernels: KernelOccupancy[]): string[] {
  const whole = kernels.map(displayName);
  const short = whole.map(shortName);
  const first = new Map(short.map((name, at) => [name, whole[at]]));
  const alike = new Set(short.filter((name, at) => first.get(name) !== whole[at]));
  return short.map((name, at) => (alike.has(name) ? whole[at]! : name));
}

/** For a terminal, where only the last column may be long: the explanation has a line under the name. */
export function narrowTable(kernels: KernelOccupancy[]): Table {
  const names = namesOf(kernels);
  const rows = kernels.flatMap((kernel, at) => {
    const row = [...figures(kernel), names[at]!];
    const limited = kernel.next && !kernel.reason ? `limited by ${limitersOf(kernel)}; ` : '';
    const said = limited + advice(kernel);
    return said ? [row, [...FIGURES.map(() => null), `-> ${said}`]] : [row];
  });
  return { columns: [...FIGURES, 'Kernel'], rows };
}

/** For Markdown and a page. */
export function wideTable(kernels: KernelOccupancy[]): Table {
  const names = namesOf(kernels);
  return {
    columns: ['Kernel', ...FIGURES, 'Limited by', 'Next level'],
    rows: kernels.map((kernel, at) => [names[at]!, ...figures(kernel), limitersOf(kernel), advice(kernel)]),
  };
}

const CSV_FIELDS = [
  'arch',
  'target',
  'occupancy',
  'blocksPerUnit',
  'wavesPerUnit',
  'compilerWavesPerSimd',
  'blockSize',
  'maxBlockSize',
  'registers',
  'agprs',
  'sgprs',
  'staticShared',
  'dynamicShared',
  'barriers',
  'waveSize',
  'cuMode',
  'scratchBytes',
  'spills',
  'spillBytes',
] as const;

/** Every kernel, with the names and raw values of the JSON. */
export function csvTable({ kernels, gate }: OccupancyReport): Table {
  const failures = new Map<number, string[]>();
  for (const { kernel, message } of gate?.failures ?? [])
    failures.set(kernel, [...(failures.get(kernel) ?? []), message]);
  return {
    columns: ['name', 'demangled', ...CSV_FIELDS, 'limiters', 'next', 'assumed', 'note', 'file', 'gate'],
    rows: kernels.map((kernel, at) => [
      kernel.name,
      displayName(kernel),
      ...CSV_FIELDS.map((field) => kernel[field] ?? null),
      kernel.limiters?.join(' ') ?? null,
      kernel.next?.summary ?? null,
      kernel.assumed.join(' '),
      kernel.reason ?? kernel.note ?? null,
      kernel.origin?.file ?? null,
      failures.get(at)?.join('; ') ?? null,
    ]),
  };
}
