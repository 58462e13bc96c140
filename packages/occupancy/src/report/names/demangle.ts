/** How a mangled symbol starts, unless nvcc has put a prefix of its own before that. */
const MANGLED = /^(_Z|__nv_static_\d)/;

/** Symbols that were demangled before, each with its C++ name if it has one. */
export type KnownNames = ReadonlyMap<string, string | undefined>;

/** The C++ name of each of these symbols that has one. The demangler is loaded only if there is such a symbol. */
export async function demangleAll(
  symbols: readonly string[],
  known?: KnownNames,
): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  const mangled = new Set<string>();
  for (const symbol of symbols) {
    // A log that went through c++filt has C++ names in place of symbols.
    const name = symbol.endsWith(')') ? symbol.replace(/^void /, '') : known?.get(symbol);
    if (name !== undefined) names.set(symbol, name);
    else if (MANGLED.test(symbol) && !known?.has(symbol)) mangled.add(symbol);
  }
  if (mangled.size === 0) return names;
  const demangle = await (await import('@gpu/core/demangler')).loadDemangler();
  for (const symbol of mangled) {
    const name = demangle(symbol);
    if (name !== undefined) names.set(symbol, name);
  }
  return names;
}
