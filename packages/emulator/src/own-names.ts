/** Lets a program declare for itself what the emulator's headers also have, as the vendors' compilers do. */
import type { Tokens } from './tokens.js';

const NAME = '(u?int(64|ptr)_t|size_t|clock_t)';
const TYPE = '(un)?(signed )?long long( int)?';
const DECLARATION = new RegExp(`^(typedef ${TYPE} ${NAME}|using ${NAME} = ${TYPE}) ;`);
const LONGEST_TOKENS = 8;

/** The indices of the tokens that lie within no braces. */
function outermost(tokens: Tokens): number[] {
  let depth = 0;
  return tokens.list.flatMap(({ text }, index) => {
    depth += Number(text === '{') - Number(text === '}');
    return depth === 0 ? index : [];
  });
}

/**
 * NVRTC has no `uint64_t`, so programs for it declare their own as `unsigned long long`. The host's is `unsigned long`,
 * which is as wide, and this makes such a declaration repeat that one.
 */
export function matchOwnIntegers(tokens: Tokens): void {
  for (const index of outermost(tokens)) {
    const { text, system } = tokens.list[index]!;
    if (system || (text !== 'typedef' && text !== 'using')) continue;
    const words = tokens.list.slice(index, index + LONGEST_TOKENS).map((token) => token.text);
    if (DECLARATION.test(words.join(' '))) tokens.erase(index + words.indexOf('long'));
  }
}

/** Where a program defines a function such as `umin`, ours becomes a template, which loses a tie and is no redefinition. */
export function preferOwnFunctions(tokens: Tokens): void {
  const indices = outermost(tokens);
  const isDefinition = (name: number): boolean =>
    tokens.text(name + 1) === '(' && /^(\{|noexcept)$/.test(tokens.text(tokens.closing(name + 1) + 1));
  const own = new Set(
    indices.filter((at) => !tokens.list[at]!.system && isDefinition(at)).map((at) => tokens.text(at)),
  );
  for (const start of indices) {
    const { text, system } = tokens.list[start]!;
    if (!system || text !== 'inline' || !/^[;}]$/.test(tokens.text(start - 1))) continue;
    let name = start;
    while (/^\w/.test(tokens.text(name + 1))) name++;
    if (own.has(tokens.text(name)) && isDefinition(name)) tokens.prepend(start, 'template <class = void> ');
  }
}
