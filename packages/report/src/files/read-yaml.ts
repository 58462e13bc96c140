import { InputError, messageOf } from '@gpu/core';
import { readText } from '@gpu/core/files';
import { formatPath } from '../format-path.js';

const MAX_BYTES = 256 * 1024;

/** Our files are about ten levels deep. Keys within keys take a time that doubles with each level. */
const MAX_DEPTH = 32;
const FOREIGN_COMMENT = 'a comment starts with #, not with // or /*';
const TOO_DEEP = 'it is nested too deeply';

/** What pasted text brings along, for which the parser's own words would not name the cause. */
const PASTED: [RegExp, string][] = [
  [/^\s*```/, "remove Markdown's code fence"],
  [/(^|\s)\/[/*]/, FOREIGN_COMMENT],
  [/\u00a0/, 'this line has a no-break space; type an ordinary one'],
  [/[\u2018\u2019\u201c\u201d]/, 'this line has curly quotes; type straight ones'],
  [/\ufffd/, 'this line has a character that is not UTF-8; save the file as UTF-8'],
];

type Path = readonly (string | number)[];

/**
 * Reads a file that people write, and gives a function that names the line of any value in it. JSON is YAML, so one
 * parser serves both.
 */
export async function readYaml(
  file: string,
  options: {
    /** What errors call the file, such as `scenario`. Their code is `invalid-` and this. */
    noun: string;
    /** Keys whose numbers stay as they were typed, since the version 570.10 is not 570.1. */
    textKeys?: readonly string[];
  },
): Promise<{ value: unknown; locate: (path: readonly (string | number)[]) => string }> {
  const { noun, textKeys = [] } = options;
  const text = await readText(file, { maxBytes: MAX_BYTES });
  const code = `invalid-${noun}`;
  const reasons: Record<string, string> = {
    MULTIPLE_DOCS: `a file holds one ${noun}`,
    RESOURCE_EXHAUSTION: TOO_DEEP,
  };
  const { isMap, isNode, isPair, isScalar, LineCounter, parseDocument, visit } = await import('yaml');
  const lineCounter = new LineCounter();
  const settings = { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' } as const;
  const lines = text.split(/\r\n?|\n/);
  const where = (offset: number): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  };
  const malformed = (place: string, reason: string): InputError =>
    new InputError(code, `${place}: not valid JSON or YAML: ${reason}`);
  const parsing = <T>(step: () => T): T => {
    try {
      return step();
    } catch (cause) {
      // The parser calls itself for each level, so very many levels exhaust the stack.
      throw malformed(file, cause instanceof RangeError ? TOO_DEEP : messageOf(cause));
    }
  };

  const document = parsing(() => parseDocument(lines.join('\n'), settings));
  visit(document, (role, node, ancestors) => {
    if (!isNode(node) || !node.range) return;
    if (ancestors.length > MAX_DEPTH) throw malformed(where(node.range[0]), TOO_DEEP);
    // YAML takes a comment between JSON's items for the start of the next key or item.
    if (role !== 'value' && isScalar(node) && node.type === 'PLAIN' && /^\/[/*]/.test(node.source!)) {
      throw malformed(where(node.range[0]), FOREIGN_COMMENT);
    }
    const key = ancestors.findLast(isPair)?.key;
    if (isScalar(node) && typeof node.value === 'number' && textKeys.includes(String(key)))
      node.value = node.source;
  });
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const line = lines[lineCounter.linePos(error.pos[0]).line - 1] ?? '';
    const pasted = PASTED.find(([pattern]) => pattern.test(line))?.[1];
    const reason = reasons[error.code] ?? error.message.slice(0, 200);
    throw malformed(where(error.pos[0]), pasted ?? reason);
  }
  if (document.contents === null) throw new InputError(code, `${file} is empty`);

  const offsetOf = (path: Path): number => {
    if (path.length === 0) return document.contents!.range[0];
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? node.range[0] : offsetOf(path.slice(0, -1));
  };
  const value: unknown = parsing(() => document.toJS({ maxAliasCount: 1000 }));
  return {
    value,
    locate: (path) => `${where(offsetOf(path))}: ${path.length > 0 ? formatPath(path) : `the ${noun}`}`,
  };
}
