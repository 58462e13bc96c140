import { formatList, GpuError, groupBy, withoutParameters } from '@gpu/core';

/** A kernel of a module. */
export interface KernelName {
  /** As in C++, with its parameters: `ops::scale(float*, int)`. For an `extern "C"` kernel it is the symbol. */
  readonly name: string;
  /** As in the binary. */
  readonly symbol: string;
}

const MOST_LISTED = 8;

/** Text that the usual ways of writing one name have in common. */
function keyOf(name: string): string {
  return name
    .replaceAll('(anonymous namespace)::', '')
    .replace(/\((?:unsigned |signed )?(?:char|short|int|long|long long)\)(?=-?\d)/g, '')
    .replace(/\b(\d+)[ul]+\b/gi, '$1')
    .replace(/\b(unsigned|long|short) int\b/g, '$1')
    .replace(/\bconst ((?:\w+ ){0,2}?[\w:]+) ?(?=[*,>)])/g, '$1 const')
    .replace(/^\s*::|\s/g, '');
}

function listed(kernels: readonly KernelName[]): string {
  return formatList(
    kernels.map(({ name }) => name),
    MOST_LISTED,
    '; ',
  );
}

/** Finds the symbols of a module's kernels from the names that people give them. */
export class KernelNames {
  #all: readonly KernelName[] | undefined;
  #byKey: Map<string, KernelName[]> | undefined;

  private constructor(
    private readonly symbols: ReadonlySet<string>,
    private readonly templates: ReadonlyMap<string, string>,
    /** The C++ name of a symbol, if it is mangled. */
    readonly demangle: (symbol: string) => string | undefined,
  ) {}

  /** @param templates - The symbol that the compiler gave for each name in the option `templates`. */
  static async of(
    symbols: readonly string[],
    templates: Readonly<Record<string, string>>,
  ): Promise<KernelNames> {
    const anyMangled = symbols.some((symbol) => symbol.includes('_Z'));
    const demangle = anyMangled && (await (await import('@gpu/core/demangler')).loadDemangler());
    return new KernelNames(
      new Set(symbols),
      new Map(Object.entries(templates)),
      demangle || (() => undefined),
    );
  }

  get all(): readonly KernelName[] {
    return (this.#all ??= [...this.symbols]
      .map((symbol) => ({ name: this.demangle(symbol) ?? symbol, symbol }))
      .sort((a, b) => (a.name < b.name ? -1 : 1)));
  }

  /** A name that is not known here is taken for a symbol, and left to the driver. */
  symbolOf(name: string): string {
    if (this.symbols.has(name)) return name;
    const named = this.templates.get(name);
    if (named !== undefined) return named;
    const found = this.#matching(name);
    if (found.length <= 1) return found[0]?.symbol ?? name;
    throw new GpuError('invalid-argument', `${found.length} kernels are named ${name}: ${listed(found)}.`, {
      remedy: 'Give one of these names whole, with its parameters, or its symbol from module.kernels.',
    });
  }

  /** `k<1>` and `k<1u>` have one key, and may be two kernels. Then a name that is spelt as in `all` decides. */
  #matching(name: string): KernelName[] {
    const key = keyOf(name);
    const named = new Set(
      [...this.templates].flatMap(([text, symbol]) => (keyOf(text) === key ? symbol : [])),
    );
    if (named.size > 0) return this.all.filter(({ symbol }) => named.has(symbol));
    this.#byKey ??= groupBy(this.all, (kernel) => keyOf(withoutParameters(kernel.name)));
    const overloads = this.#byKey.get(withoutParameters(key)) ?? [];
    if (!key.endsWith(')')) return overloads;
    const exact = overloads.filter((kernel) => kernel.name === name);
    return exact.length > 0 ? exact : overloads.filter((kernel) => keyOf(kernel.name) === key);
  }

  /** What to try for a name that was not found. */
  remedyFor(name: string): string {
    const word = /(\w+)\s*(?:[<(]|$)/.exec(name)?.[1] ?? name;
    const alike = this.all.filter((kernel) => kernel.name.includes(word));
    const has = this.all.length > 0 ? `It has ${listed(alike.length > 0 ? alike : this.all)}. ` : '';
    return `${has}A template has only the instances that the source uses, or that the option templates names.`;
  }
}

/** The symbol of a variable in a namespace, such as `ops::table`. Any other name is its own symbol. */
export function variableSymbol(name: string): string {
  if (!/^\w+(::\w+)+$/.test(name)) return name;
  const parts = name.split('::').map((part) => part.length + part);
  return `_ZN${parts.join('')}E`;
}
