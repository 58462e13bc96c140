import { InputError } from './input-error.js';

/** Whether text ends inside a string, a list or an object. */
function isCutOff(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at]!;
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if ('{['.includes(character)) depth++;
    else if ('}]'.includes(character)) depth--;
  }
  return depth > 0;
}

const REPORT = 'a report';
const RENDERED: [RegExp, string][] = [
  [/^\s*<!doctype html/i, 'a web page'],
  [/^\s*<(\?xml|testsuite)/, 'XML'],
];

function explain(
  text: string,
  json: string | undefined,
  path: string,
  what: string,
  cause: unknown,
): InputError {
  if (!text.trim()) return new InputError('cut-off', `${path} is empty`);
  const rendered = RENDERED.find(([pattern]) => pattern.test(text))?.[1];
  if (rendered || json === undefined) {
    const found = rendered ?? 'not JSON';
    const message = `${path} is not ${what}: it is ${found}`;
    return what === REPORT
      ? new InputError('not-a-report', `${message}. Save reports with --format json`)
      : new InputError('invalid-json', message);
  }
  if (isCutOff(json)) return new InputError('cut-off', `${path} is cut off: its JSON stops before the end`);
  if (/\}\s*^\{/m.test(json)) {
    return new InputError(
      'invalid-json',
      `${path} holds more than one JSON document; give each its own file`,
    );
  }
  return new InputError(
    'invalid-json',
    `${path} is not valid JSON: ${(cause as Error).message.replace(/\s+/g, ' ')}`,
    { cause },
  );
}

/**
 * Parses JSON, also with lines around it that ssh, npm or a batch system printed to the same file. An error
 * says whether `path` is cut off, malformed, or not `what` at all.
 */
export function parseJson(text: string, path: string, what = REPORT): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const start = text.search(/^\{/m);
    const json = start >= 0 ? text.slice(start) : /^\s*\{/.test(text) ? text : undefined;
    const end = text.lastIndexOf('}') + 1;
    try {
      // Anything that opens after the end may be a second, newer report, which must not be dropped.
      if (start >= 0 && !/^\{/m.test(text.slice(end)) && !isCutOff(text.slice(0, start))) {
        return JSON.parse(text.slice(start, end));
      }
    } catch {
      // The first error has the position in the file.
    }
    throw explain(text, json, path, what, cause);
  }
}
