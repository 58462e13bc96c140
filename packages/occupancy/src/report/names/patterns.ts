import { invalid } from '@gpu/core';
import { spellings } from './parts.js';

/** A kernel's symbol, and its C++ name if the symbol is mangled. */
export interface Named {
  name: string;
  demangled?: string;
}

type Test = (text: string) => boolean;

function regularExpression(label: string, pattern: string): Test | undefined {
  const [, source, flags] = /^\/(.+)\/(i?)$/s.exec(pattern) ?? [];
  if (source === undefined) return undefined;
  try {
    const expression = new RegExp(source, flags);
    return (text) => expression.test(text);
  } catch {
    throw invalid(label, 'a valid regular expression between its slashes', pattern, 'invalid-pattern');
  }
}

/** Matches a whole text, where `*` is any run of characters. It never backtracks. */
function glob(pattern: string): Test {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return (text) => text === first;
  return (text) => {
    if (!text.startsWith(first)) return false;
    let at = first.length;
    for (const part of middle) {
      at = text.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    return text.length - last.length >= at && text.endsWith(last);
  };
}

/** For a search: the pattern may match anywhere in the mangled or the demangled name, in either case. */
export function matchesAnywhere(label: string, pattern: string): (kernel: Named) => boolean {
  const anywhere = glob(`*${pattern.toLowerCase()}*`);
  const test = regularExpression(label, pattern) ?? ((text) => anywhere(text.toLowerCase()));
  return ({ name, demangled }) => test(name) || (demangled !== undefined && test(demangled));
}

/** A test for the kernels that match any of these searches. With no search, it keeps every kernel. */
export function keptBy(only: readonly string[] = []): (kernel: Named) => boolean {
  const tests = only.map((pattern) => matchesAnywhere('a kernel pattern', pattern));
  return (kernel) => tests.length === 0 || tests.some((test) => test(kernel));
}

/** For a launch: the pattern must match one of `namesOf` whole, so that `gemm` says nothing of `gemm_split`. */
export function matchesWhole(label: string, pattern: string): (names: string[]) => boolean {
  const test = regularExpression(label, pattern) ?? glob(pattern);
  return (names) => names.some(test);
}

export function namesOf({ name, demangled }: Named): string[] {
  return demangled === undefined ? [name] : [name, ...spellings(demangled)];
}
