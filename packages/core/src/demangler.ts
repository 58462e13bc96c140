// The demangler is large, so it has an entry of its own, which is best imported only once a symbol needs it.
import { compileDemangler } from './demangler/wasm-demangler.js';

/** What nvcc puts before a `static` kernel in relocatable code, and clang after it. Both change between builds. */
const UNIQUE_PREFIX = /^__nv_static_(\d+)_/;
const UNIQUE_SUFFIX = /\.(intern|static)\.\w+$/;
/** The comma that the demangler leaves before a template's empty parameter pack, which is mangled as `JE`. */
const EMPTY_PACK = /, (?=[,>])/g;

/** The prefix states the length of the module's name that follows it, which may itself hold a symbol. */
function withoutPrefix(symbol: string): string {
  const [start, length] = UNIQUE_PREFIX.exec(symbol) ?? [];
  return start ? symbol.slice(start.length + Number(length) + 1) : symbol;
}

let compiled: ReturnType<typeof compileDemangler> | undefined;

/** Gives a function that finds the C++ name of a symbol, with its parameters and no return type, if it has one. */
export async function loadDemangler(): Promise<(symbol: string) => string | undefined> {
  const demangle = await (compiled ??= compileDemangler());
  return (symbol) => {
    const plain = withoutPrefix(symbol).replace(UNIQUE_SUFFIX, '');
    const name = demangle(plain);
    // The demangler returns a symbol that it cannot read, without its leading underscore.
    if (plain.endsWith(name)) return undefined;
    return plain.includes('JE') ? name.replace(EMPTY_PACK, '') : name;
  };
}
