// Profilers demangle names with libstdc++, with LLVM or with NVIDIA's own demangler, and we do with a fourth.
// This file finds what their spellings of one symbol have in common.
import { getOrCreate, groupBy, withoutParameters } from '@gpu/core';
import { demangleAll } from './demangle.js';
import { spellings } from './parts.js';
import type { Named } from './patterns.js';

/** What AMD's profilers leave on a name, since they take it from the kernel's descriptor. */
const DESCRIPTOR_SUFFIX = /(\.kd| \[clone [^\]]*\])$/;
const LAMBDA_PARAMETERS = /lambda\d*'?\(([^()]*)\)/g;

/** Each name as a profiler gives it, with its C++ name if it is mangled. */
export async function tracedNames(names: Iterable<string>): Promise<Map<string, Named>> {
  const symbols = new Map([...names].map((name) => [name, name.replace(DESCRIPTOR_SUFFIX, '')]));
  const demangled = await demangleAll([...symbols.values()].filter((name) => !name.includes('(')));
  return new Map(
    [...symbols].map(([traced, name]) => [
      traced,
      demangled.has(name) ? { name, demangled: demangled.get(name)! } : { name },
    ]),
  );
}

/** The text without what is in round brackets: casts, and the parameters of the kernel and of any function in its name. */
function withoutBrackets(text: string): string {
  let [kept, depth] = ['', 0];
  for (const piece of text.split(/([()])/)) {
    if (piece === '(') depth++;
    else if (piece === ')') depth--;
    else if (depth === 0) kept += piece;
  }
  return kept;
}

/** A name without its parameters, and without the return type that most demanglers write before a template. */
export function instanceName(name: string): string {
  const instance = withoutParameters(name);
  let [start, angles, rounds] = [0, 0, 0];
  for (const { 0: mark, index } of instance.endsWith('>') ? instance.matchAll(/[()<> ]/g) : []) {
    if (mark === '(' || mark === ')') rounds += mark === '(' ? 1 : -1;
    else if (rounds === 0 && mark !== ' ') angles += mark === '<' ? 1 : -1;
    else if (rounds === 0 && angles === 0) start = index + 1;
  }
  return instance.slice(start);
}

const textOf = ({ name, demangled }: Named): string => demangled ?? name.replace(DESCRIPTOR_SUFFIX, '');

/** Text that is the same for one kernel whichever demangler named it. Overloads share it, since it has no parameters. */
export function kernelKey(kernel: Named): string {
  const text = instanceName(textOf(kernel))
    .replace(/\(anonymous namespace\)|<unnamed>/g, '{anonymous}')
    .replace(/\(bool\)([01])/g, (_, bit) => String(bit === '1'))
    .replace(/ \(instance (\d+)\)\]/g, '#$1]');
  return withoutBrackets(text)
    .replace(/\[lambda(#\d+)\]/g, '{lambda$1}')
    .replace(/'lambda(\d*)'/g, (_, index: string) => `{lambda#${index ? Number(index) + 2 : 1}}`)
    .replace(/\b(\d+)u?l{0,2}\b/g, '$1')
    .replace(/\[abi:\w+\]|\bvoid (?=[\w{])|\s/g, '');
}

/** What tells apart the kernels of one key. Demanglers agree on these less often, so they only narrow a match. */
const DETAILS: ((text: string) => string)[] = [
  (text) => [...withoutParameters(text).matchAll(LAMBDA_PARAMETERS)].map(([, types]) => types).join(';'),
  (text) => text.slice(withoutParameters(text).length),
];

const tidy = (types: string): string => types.replace(/\bconst\b|\s/g, '');

/**
 * Gives the function that finds, among the kernels of binaries, those that a profiler's name may stand for. Both sides
 * need their `demangled` names. There are several where the name does not tell them apart, or they share a symbol.
 */
export function tracedKernelFinder<Kernel extends Named>(
  kernels: readonly Kernel[],
): (traced: Named) => Kernel[] {
  const bySymbol = groupBy(kernels, ({ name }) => name);
  // A library repeats each symbol for every architecture.
  const keys = new Map<string, string>();
  let byKey: Map<string, Kernel[]> | undefined;
  let byFunction: Map<string, Kernel[]> | undefined;
  return (traced) => {
    const exact = bySymbol.get(traced.name);
    if (exact) return exact;
    const text = textOf(traced);
    if (/^\w+$/.test(text)) {
      // Nsight Compute and rocprofv3 can cut a name down to its function.
      byFunction ??= groupBy(kernels, (kernel) => spellings(textOf(kernel)).at(-1)!);
      return byFunction.get(text) ?? [];
    }
    byKey ??= groupBy(kernels, (kernel) => getOrCreate(keys, kernel.name, () => kernelKey(kernel)));
    return DETAILS.reduce(
      (found, detail) => {
        const alike = found.filter((kernel) => tidy(detail(textOf(kernel))) === tidy(detail(text)));
        return alike.length > 0 ? alike : found;
      },
      byKey.get(kernelKey(traced)) ?? [],
    );
  };
}
