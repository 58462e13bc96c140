import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../errors.js';

/** How errors speak of a JSON file. */
export interface JsonFile {
  readonly path: string;
  /** What it should be, such as `a baseline`. */
  readonly what: string;
  /** The code and the advice for a file that is not JSON at all. The default code is `invalid-json`. */
  readonly notJson?: { readonly code: string; readonly advice: string };
}

/** Much deeper values would overflow the stack of whatever checks or prints them. */
const MAX_DEPTH = 200;
const MAX_QUOTED = 30;
const RENDERED: [RegExp, string][] = [
  [/^\s*<!doctype html/i, 'a web page'],
  [/^\s*<(\?xml|testsuite)/, 'XML'],
];

function tooDeep(path: string): InputError {
  return new InputError('invalid-json', `${path} is nested deeper than the limit of ${MAX_DEPTH} levels`);
}

function fitsDepth(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (levels === 0) return false;
  if (Array.isArray(value)) return value.every((inner) => fitsDepth(inner, levels - 1));
  for (const key in value) if (!fitsDepth((value as Record<string, unknown>)[key], levels - 1)) return false;
  return true;
}

interface Mistake {
  readonly kind: string;
  readonly token: string;
  readonly line: number;
  readonly column: number;
}

/** The first mistake in some JSON, and whether the text ends inside a list or an object. */
function examine(json: string, path: string): { first?: Mistake; cutOff: boolean } {
  let first: Mistake | undefined;
  let [cutOff, depth] = [false, 0];
  const open = (): void => {
    if (++depth > MAX_DEPTH) throw tooDeep(path);
  };
  const close = (): number => depth--;
  const onError = (code: number, at: number, length: number, line: number, column: number): void => {
    const kind = printParseErrorCode(code);
    first ??= {
      kind,
      token: json.slice(at, at + Math.min(length, MAX_QUOTED)),
      line: line + 1,
      column: column + 1,
    };
    cutOff ||= at >= json.length && (kind === 'CloseBraceExpected' || kind === 'CloseBracketExpected');
  };
  const visitor = { onObjectBegin: open, onArrayBegin: open, onObjectEnd: close, onArrayEnd: close, onError };
  visit(json, visitor, { disallowComments: true });
  return { first, cutOff };
}

function explain(text: string, start: number, { path, what, notJson }: JsonFile, cause: unknown): InputError {
  if (!text.trim()) return new InputError('cut-off', `${path} is empty`);
  const rendered = RENDERED.find(([pattern]) => pattern.test(text))?.[1];
  if (rendered || start < 0) {
    const message = `${path} is not ${what}: it is ${rendered ?? 'not JSON'}`;
    return new InputError(
      notJson?.code ?? 'invalid-json',
      notJson ? `${message}. ${notJson.advice}` : message,
    );
  }
  // Blanks in place of a banner keep the numbers of the lines.
  const { first, cutOff } = examine(text.slice(0, start).replace(/./g, ' ') + text.slice(start), path);
  const malformed = (why: string): InputError =>
    new InputError(
      'invalid-json',
      `${path} is not valid JSON: line ${first?.line}, column ${first?.column}: ${why}`,
      { cause },
    );
  if (first?.kind === 'InvalidCommentToken' || first?.token.startsWith('#')) {
    return malformed('JSON has no comments; remove this one');
  }
  const another = first?.kind === 'EndOfFileExpected' ? text.search(/\}[^{}]*^\{/m) : -1;
  if (cutOff || (another >= 0 && examine(text.slice(text.lastIndexOf('\n{')), path).cutOff)) {
    return new InputError('cut-off', `${path} is cut off: its JSON stops before the end`);
  }
  if (another >= 0) {
    return new InputError(
      'invalid-json',
      `${path} holds more than one JSON document; give each its own file`,
    );
  }
  return malformed(`${first?.kind.replace(/\B[A-Z]/g, ' $&').toLowerCase()} at ${first?.token}`);
}

function parseAmongLines(text: string, file: JsonFile): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const line = text.search(/^\{/m);
    const afterBanner = line >= 0 && !examine(text.slice(0, line), file.path).cutOff;
    const end = text.lastIndexOf('}') + 1;
    try {
      // Anything that opens after the end may be a second, newer document, which must not be dropped.
      if (afterBanner && !/^\{/m.test(text.slice(end))) return JSON.parse(text.slice(line, end));
    } catch {
      // The explanation below finds the place.
    }
    const opensAtOnce = /^\s*(\{|\[\s*[{"[]|\/[/*])/.test(text);
    throw explain(text, afterBanner ? line : line >= 0 || opensAtOnce ? 0 : -1, file, cause);
  }
}

/**
 * Parses JSON, also with lines around it that ssh, npm or a batch system printed to the same file. An error says
 * whether the file is cut off, malformed, nested over 200 levels deep, or not JSON at all.
 */
export function parseJson(text: string, file: JsonFile): unknown {
  const value = parseAmongLines(text.replace(/^\uFEFF/, ''), file);
  if (!fitsDepth(value, MAX_DEPTH)) throw tooDeep(file.path);
  return value;
}

/** The `schemaVersion` of every file that these packages write. */
const SCHEMA_VERSION = 1;

/** Throws `newer-schema` if a stored document was written by a later release, in a form that this one cannot read. */
export function refuseNewerSchema({ schemaVersion }: Record<string, unknown>, path: string): void {
  if (typeof schemaVersion !== 'number' || schemaVersion <= SCHEMA_VERSION) return;
  const message = `${path} has schemaVersion ${schemaVersion}, newer than the ${SCHEMA_VERSION} that this version reads. Upgrade the @gpu packages`;
  throw new InputError('newer-schema', message);
}
