import type { Tokens } from './tokens.js';

const NAME = '(u?int(64|ptr)_t|size_t)';
const TYPE = '(un)?(signed )?long long( int)?';
const DECLARATION = new RegExp(`^(typedef ${TYPE} ${NAME}|using ${NAME} = ${TYPE}) ;`);
const LONGEST_TOKENS = 8;

/**
 * NVRTC has no `uint64_t`, so programs for it declare their own as `unsigned long long`. The host's is `unsigned long`,
 * which is as wide, and this makes such a declaration repeat that one.
 */
export function matchOwnIntegers(tokens: Tokens): void {
  let depth = 0;
  for (const [index, { text, system }] of tokens.list.entries()) {
    depth += Number(text === '{') - Number(text === '}');
    if (system || depth > 0 || (text !== 'typedef' && text !== 'using')) continue;
    const words = tokens.list.slice(index, index + LONGEST_TOKENS).map((token) => token.text);
    if (DECLARATION.test(words.join(' '))) tokens.erase(index + words.indexOf('long'));
  }
}
