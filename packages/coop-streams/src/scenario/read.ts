import { InputError } from '@gpu/report';
import { readText } from '@gpu/report/files';
import { pathText, type Locate, type Path, type Scenario } from './scenario.js';
import { validateScenario } from './validate.js';

const MAX_BYTES = 256 * 1024;

/** What pasted text brings along, for which the parser's own words would not name the cause. */
const PASTED: [RegExp, string][] = [
  [/^\s*```/, "remove Markdown's code fence"],
  [/(^|\s)\/[/*]/, 'a comment starts with #, not with // or /*'],
  [/\u00a0/, 'this line has a no-break space; type an ordinary one'],
  [/[\u2018\u2019\u201c\u201d]/, 'this line has curly quotes; type straight ones'],
];

/** Lets an error that only a device can show, such as a grid over capacity, name the file and line too. */
const origins = new WeakMap<Scenario, Locate>();

export function locatorOf(scenario: Scenario): Locate {
  return origins.get(scenario) ?? pathText;
}

/** JSON is YAML, so one parser serves both, and knows the line of every value. */
async function parse(text: string, file: string): Promise<{ value: unknown; locate: Locate }> {
  const { isMap, isNode, isScalar, LineCounter, parseDocument } = await import('yaml');
  const lineCounter = new LineCounter();
  const options = { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' } as const;
  const lines = text.split(/\r\n?|\n/);
  const document = parseDocument(lines.join('\n'), options);
  const where = (offset: number): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  };
  const malformed = (place: string, reason: string): InputError =>
    new InputError('invalid-scenario', `${place}: not valid JSON or YAML: ${reason}`);

  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const line = lines[lineCounter.linePos(error.pos[0]).line - 1] ?? '';
    const pasted = PASTED.find(([pattern]) => pattern.test(line))?.[1];
    const reason = error.code === 'MULTIPLE_DOCS' ? 'a file holds one scenario' : error.message.slice(0, 200);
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
  try {
    const value: unknown = document.toJS({ maxAliasCount: 1000 });
    return { value, locate: (path) => `${where(offsetOf(path))}: ${pathText(path)}` };
  } catch (cause) {
    throw malformed(file, (cause as Error).message);
  }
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
