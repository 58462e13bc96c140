import { InputError, messageOf } from '@gpu/core';
import { readText } from '@gpu/core/files';
import { pathText, type Locate, type Path, type Scenario } from './scenario.js';
import { validateScenario } from './validate.js';

const MAX_BYTES = 256 * 1024;

/** A scenario's nodes are about ten deep. Keys within keys take a time that doubles with each level. */
const MAX_DEPTH = 32;
const FOREIGN_COMMENT = 'a comment starts with #, not with // or /*';
const TOO_DEEP = 'it is nested too deeply';

/** Our words for some of the parser's codes. */
const REASONS: Record<string, string> = {
  MULTIPLE_DOCS: 'a file holds one scenario',
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

/** What pasted text brings along, for which the parser's own words would not name the cause. */
const PASTED: [RegExp, string][] = [
  [/^\s*```/, "remove Markdown's code fence"],
  [/(^|\s)\/[/*]/, FOREIGN_COMMENT],
  [/\u00a0/, 'this line has a no-break space; type an ordinary one'],
  [/[\u2018\u2019\u201c\u201d]/, 'this line has curly quotes; type straight ones'],
  [/\ufffd/, 'this line has a character that is not UTF-8; save the file as UTF-8'],
];

/** Lets an error that only a device can show, such as a grid over capacity, name the file and line too. */
const origins = new WeakMap<Scenario, Locate>();

export function locatorOf(scenario: Scenario): Locate {
  return origins.get(scenario) ?? pathText;
}

/** JSON is YAML, so one parser serves both, and knows the line of every value. */
async function parse(text: string, file: string): Promise<{ value: unknown; locate: Locate }> {
  const { isMap, isNode, isScalar, LineCounter, parseDocument, visit } = await import('yaml');
  const lineCounter = new LineCounter();
  const options = { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' } as const;
  const lines = text.split(/\r\n?|\n/);
  const where = (offset: number): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  };
  const malformed = (place: string, reason: string): InputError =>
    new InputError('invalid-scenario', `${place}: not valid JSON or YAML: ${reason}`);
  const parsing = <T>(step: () => T): T => {
    try {
      return step();
    } catch (cause) {
      // The parser calls itself for each level, so very many levels exhaust the stack.
      throw malformed(file, cause instanceof RangeError ? TOO_DEEP : messageOf(cause));
    }
  };

  const document = parsing(() => parseDocument(lines.join('\n'), options));
  visit(document, (role, node, ancestors) => {
    if (!isNode(node) || !node.range) return;
    if (ancestors.length > MAX_DEPTH) throw malformed(where(node.range[0]), TOO_DEEP);
    // YAML takes a comment between JSON's items for the start of the next key or item.
    if (role !== 'value' && isScalar(node) && node.type === 'PLAIN' && /^\/[/*]/.test(node.source!)) {
      throw malformed(where(node.range[0]), FOREIGN_COMMENT);
    }
  });
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const line = lines[lineCounter.linePos(error.pos[0]).line - 1] ?? '';
    const pasted = PASTED.find(([pattern]) => pattern.test(line))?.[1];
    const reason = REASONS[error.code] ?? error.message.slice(0, 200);
    throw malformed(where(error.pos[0]), pasted ?? reason);
  }
  if (document.contents === null) throw new InputError('invalid-scenario', `${file} is empty`);

  const offsetOf = (path: Path): number => {
    if (path.length === 0) return document.contents!.range[0];
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? node.range[0] : offsetOf(path.slice(0, -1));
  };
  const value: unknown = parsing(() => document.toJS({ maxAliasCount: 1000 }));
  return { value, locate: (path) => `${where(offsetOf(path))}: ${pathText(path)}` };
}

/**
 * Reads a scenario from a JSON or YAML file; `-` is standard input.
 *
 * @throws An `InputError` that names the line, the key and the cause.
 */
export async function readScenario(file: string): Promise<Scenario> {
  const { value, locate } = await parse(await readText(file, { maxBytes: MAX_BYTES }), file);
  const scenario = await validateScenario(value, locate);
  origins.set(scenario, locate);
  return scenario;
}
