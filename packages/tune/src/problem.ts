/** What is to be tuned, and the variants that follow from it. */
import { InputError, invalid, requireInteger, requireList, requireObject, requireText } from '@gpu/core';
import type { Dim, LaunchConfig, Signature, SourceOptions } from '@gpu/hip-native';
import type { TuningArgument } from './arguments.js';
import { requireKeys } from './keys.js';
import type { Variant } from './tuning.js';

/** The values to try for each macro. */
export type Defines = Readonly<Record<string, readonly (string | number)[]>>;

/** One value of each define, and the `blockSize` if the problem has `blockSizes`. */
export type Choice<D extends Defines = Defines, B = unknown> = {
  readonly [Name in keyof D]: D[Name][number];
} & (B extends readonly number[] ? { readonly blockSize: number } : unknown);

/** The shape of a variant's launch. */
export interface VariantLaunch extends Omit<LaunchConfig, 'block' | 'stream'> {
  /** In threads. The default is the choice's `blockSize`. */
  readonly block?: Dim;
}

/** A kernel, its data, and what to vary. Every combination of `defines` and `blockSizes` is a variant. */
export interface TuningProblem<
  D extends Defines = Defines,
  B extends readonly number[] | undefined = readonly number[] | undefined,
> extends Pick<SourceOptions, 'name' | 'includeDirs' | 'flags'> {
  readonly source: string;
  /** Its name. A template's arguments may use the defines: `matmul<float, TILE>`. */
  readonly kernel: string;
  readonly signature: Signature;
  readonly arguments: readonly TuningArgument[];
  readonly defines?: D;
  readonly blockSizes?: B;
  /** Gives a variant's launch, or `null` for a combination that makes no sense, which is then not listed. */
  readonly launch: (choice: Choice<D, B>) => VariantLaunch | null;
}

const MOST_COMBINATIONS = 10_000;
// prettier-ignore
const PROBLEM_KEYS = ['source', 'name', 'includeDirs', 'flags', 'kernel', 'signature', 'arguments', 'defines', 'blockSizes', 'launch'];
const LAUNCH_KEYS = ['grid', 'block', 'dynamicShared', 'cluster', 'cooperative'];

function requireChoices<T>(
  name: string,
  values: readonly T[],
  check: (name: string, value: T) => unknown,
): T[] {
  const list = Array.from(requireList(name, values));
  list.forEach((value, at) => check(`${name}[${at}]`, value));
  if (new Set(list.map(String)).size < list.length) throw invalid(name, 'a list of distinct values', values);
  return list;
}

function requireMacroValue(name: string, value: unknown): void {
  if (!Number.isFinite(value) && typeof value !== 'string')
    throw invalid(name, 'a string or a number', value);
}

function axesOf(name: string, dim: Dim | undefined): number[] {
  const axes: unknown[] = Array.isArray(dim) && dim.length >= 1 && dim.length <= 3 ? dim : [dim];
  return axes.map((axis) => requireInteger(name, axis, 1, 2 ** 32 - 1));
}

/** Every variant, none of them run yet. Those with the same defines are next to each other. */
export function variantsOf(problem: TuningProblem): Variant[] {
  const { defines = {}, blockSizes, launch, kernel } = requireKeys('problem', problem, PROBLEM_KEYS);
  requireText('kernel', kernel);
  if (typeof launch !== 'function') throw invalid('launch', 'a function', launch);
  const dimensions = Object.entries(requireObject('defines', defines)).map(([macro, values]) => {
    if (!/^[A-Za-z_]\w*$/.test(macro) || macro === 'blockSize')
      throw invalid('a name in defines', 'an identifier other than blockSize', macro);
    return { key: macro, values: requireChoices(`defines.${macro}`, values, requireMacroValue) };
  });
  if (blockSizes !== undefined) {
    const values = requireChoices('blockSizes', blockSizes, (name, size) => requireInteger(name, size, 1));
    dimensions.push({ key: 'blockSize', values });
  }
  const count = dimensions.reduce((product, { values }) => product * values.length, 1);
  requireInteger('the number of combinations', count, 1, MOST_COMBINATIONS);

  const choices = dimensions.reduce<Choice[]>(
    (all, { key, values }) => all.flatMap((choice) => values.map((value) => ({ ...choice, [key]: value }))),
    [{}],
  );
  const variants = choices.flatMap((choice): Variant[] => {
    const settings = Object.entries(choice).map(([key, value]) => `${key}=${value}`);
    const name = settings.join(' ') || kernel;
    const shape = launch({ ...choice });
    if (shape === null) return [];
    const {
      grid,
      block,
      dynamicShared = 0,
      cluster,
      cooperative,
    } = requireKeys(`the launch of ${name}`, shape, LAUNCH_KEYS);
    const { blockSize, ...macros } = choice;
    return [
      {
        name,
        defines: macros,
        grid: axesOf(`the grid of ${name}`, grid),
        block: axesOf(`the block of ${name}`, block ?? (blockSize as number | undefined)),
        dynamicShared: requireInteger(`dynamicShared of ${name}`, dynamicShared, 0, 2 ** 31 - 1),
        ...(cluster !== undefined && { cluster: axesOf(`the cluster of ${name}`, cluster) }),
        ...(cooperative && { cooperative: true }),
        status: 'not-run',
        fastest: false,
      },
    ];
  });
  if (variants.length === 0) throw new InputError('invalid-argument', 'launch left out every combination');
  return variants;
}
