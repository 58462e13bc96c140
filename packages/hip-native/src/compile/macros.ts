import type { Backend } from '../driver/backends.js';
import { invalid, requireObject, requireText } from '../validate.js';

/** The macros that are meant for a compiler's own headers. */
const FOR_THE_COMPILER = /^(_|HIP|CUDA|NDEBUG$)/;

const LITERAL_OR_LINE_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\*[^]*?\*\/)|\/\/.*/g;

/** A value as one line, from which nothing reaches into the next. */
function oneLine(value: string): string {
  return value
    .replace(/\\(\r?\n|\s*$)/g, '')
    .replace(LITERAL_OR_LINE_COMMENT, '$1')
    .replace(/[\r\n]/g, ' ');
}

/**
 * The option `defines`, as flags and as lines to go before the source. hiprtc and NVRTC read their own headers after
 * the flags, and those break under a macro such as `T`, so there a macro is a line wherever that will do.
 */
export function macrosFor(
  backend: Backend,
  defines: Readonly<Record<string, unknown>>,
  flags: readonly string[],
): { flags: string[]; lines: string } {
  const allAsFlags = backend === 'emulator' || flags.some((flag) => /^--?(pre-)?include(=|$)/.test(flag));
  const result = { flags: [] as string[], lines: '' };
  for (const [macro, value] of Object.entries(requireObject('defines', defines))) {
    if (!/^[A-Za-z_]\w*$/.test(macro)) throw invalid('a name in defines', 'an identifier', macro);
    if (!['string', 'number', 'bigint', 'boolean'].includes(typeof value)) {
      throw invalid(`defines.${macro}`, 'a string or a number', value);
    }
    const text = oneLine(String(value));
    const flag = requireText(`defines.${macro}`, `-D${macro}=${text}`);
    // A later -D or -U has the last word only over another flag.
    const overridden = flags.some((other) => new RegExp(`(^|^-[DU] *|-macro=)${macro}(=|$)`).test(other));
    if (allAsFlags || overridden || FOR_THE_COMPILER.test(macro)) result.flags.push(flag);
    else result.lines += `#define ${macro} ${text}\n`;
  }
  if (result.lines) result.lines += '#line 1\n';
  return result;
}
