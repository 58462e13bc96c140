/** Checks data against a JSON Schema, and words what is wrong. It is an entry of its own, since Ajv is slow to load. */
import { formatBounds, InputError, invalid } from '@gpu/core';
import { Ajv, type ErrorObject, type SchemaObject } from 'ajv';
import comparison from '../schema/comparison.schema.json';
import report from '../schema/report.schema.json';
import sweep from '../schema/sweep.schema.json';
import { formatPath } from './format-path.js';
import { nearKey } from './near-key.js';

/** How {@link checkSchema} words an error. */
export interface SchemaOptions {
  /** The error's code. Default `invalid-argument`. */
  code?: string;
  /** Names the place that these keys lead to. Default `formatPath`. */
  locate?: (path: (string | number)[]) => string;
}

type Path = (string | number)[];

const ajv = new Ajv({
  // Another schema may refer to these by their file names.
  schemas: [report, sweep, comparison],
  addUsedSchema: false,
  verbose: true,
  strict: false,
  strictNumbers: true,
  validateSchema: false,
  meta: false,
});

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'an integer',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  null: 'null',
};

/** The keywords that `expectation` puts into words. */
const WORDED = /^(type|const|enum|pattern|(min|max)(imum|Items|Length))$/;

/** What a value must be, in words. A schema can give its own as its `title`. */
function expectation(schema: SchemaObject): string {
  if (schema.title) return schema.title as string;
  if ('const' in schema) return JSON.stringify(schema.const);
  if (schema.enum) return `one of ${(schema.enum as unknown[]).map(String).join(', ')}`;
  const { minimum, maximum, minItems, maxItems, minLength, maxLength, pattern } = schema;
  const counted = (noun: string, min?: number, max?: number): string =>
    (max ?? min) === undefined
      ? ''
      : `${formatBounds(min, max).replace('from', 'of')} ${noun}${(max ?? min) === 1 ? '' : 's'}`;
  const limits: Record<string, string> = {
    number: formatBounds(minimum, maximum),
    integer: formatBounds(minimum, maximum),
    array: counted('item', minItems, maxItems),
    string: pattern ? ` that matches ${pattern}` : counted('character', minLength, maxLength),
  };
  const types: string[] = [schema.type ?? []].flat();
  return types.map((type) => TYPE_WORDS[type] + (limits[type] ?? '')).join(' or ');
}

/** The choices of a union, with references followed and inner unions opened. */
function choices(schema: SchemaObject, root: SchemaObject): SchemaObject[] {
  const name = (schema.$ref as string | undefined)?.replace('#/definitions/', '');
  const target: SchemaObject | undefined = name && root.definitions?.[decodeURIComponent(name)];
  if (target) return choices(target, root);
  return (schema.anyOf as SchemaObject[] | undefined)?.flatMap((choice) => choices(choice, root)) ?? [schema];
}

/**
 * The choice that a list or an object was most likely meant to be: it has the most keys and constants in common.
 * Where that is a tie, a union that has words of its own explains better than any one choice.
 */
function likeliest(candidates: SchemaObject[], data: unknown, hasTitle: boolean): SchemaObject | undefined {
  if (typeof data !== 'object' || data === null) return undefined;
  const likeness = ({ properties = {} }: SchemaObject): number =>
    Object.entries(data).reduce((sum, [key, value]) => {
      if (!Object.hasOwn(properties, key)) return sum + (nearKey(key, Object.keys(properties)) ? 0.5 : 0);
      return sum + (properties[key].const === value ? 100 : 1);
    }, 0);
  const type = Array.isArray(data) ? 'array' : 'object';
  const [best, second] = candidates
    .filter((choice) => choice.type === type)
    .sort((a, b) => likeness(b) - likeness(a));
  return hasTitle && second && likeness(second) === likeness(best!) ? undefined : best;
}

function refusal(error: ErrorObject, path: Path, { code, locate }: Required<SchemaOptions>): InputError {
  const { keyword, params, data, message } = error;
  const schema = error.parentSchema as SchemaObject;
  // A key that is missing is most often one that was misspelt, so the unknown key is named first.
  if (
    schema.additionalProperties === false &&
    (keyword === 'required' || keyword === 'additionalProperties')
  ) {
    const known = Object.keys(schema.properties ?? {});
    const unknown = Object.keys(data as object).find((key) => !known.includes(key));
    if (unknown !== undefined) {
      const listed = known.filter((key) => key !== '$schema');
      const near = nearKey(unknown, listed);
      const keys = `${near ? `; did you mean ${near}? The` : '; the'} keys here are ${listed.join(', ')}`;
      return new InputError(code, `${locate([...path, unknown])} is an unknown key${keys}`);
    }
  }
  if (keyword === 'required') {
    const missing = params.missingProperty as string;
    const others = Object.keys(data as object).filter((key) => !Object.hasOwn(schema.properties ?? {}, key));
    const misspelt = others.find((key) => nearKey(key, [missing]));
    const expected = (schema.properties?.[missing]?.title as string | undefined) ?? 'present';
    if (misspelt === undefined) return invalid(locate([...path, missing]), expected, undefined, code);
    return new InputError(code, `${locate([...path, misspelt])} is an unknown key; did you mean ${missing}?`);
  }
  const expected = schema.title || WORDED.test(keyword) ? expectation(schema) : `valid (it ${message})`;
  return invalid(locate(path), expected, data, code);
}

function check(value: unknown, schema: SchemaObject, under: Path, options: Required<SchemaOptions>): void {
  const validate = ajv.compile(schema);
  if (validate(value)) return;
  // The errors of a union's choices come before that of the union. A condition's own error says nothing.
  const error = validate.errors!.filter(({ keyword }) => keyword !== 'if').at(-1)!;
  const steps = error.instancePath.split('/').slice(1);
  const keys = steps.map((key) =>
    /^\d+$/.test(key) ? Number(key) : key.replaceAll('~1', '/').replaceAll('~0', '~'),
  );
  const path = [...under, ...keys];
  if (error.keyword !== 'anyOf') throw refusal(error, path, options);
  const candidates = choices(error.parentSchema as SchemaObject, schema);
  const title = error.parentSchema!.title as string | undefined;
  const meant = likeliest(candidates, error.data, title !== undefined);
  if (meant) check(error.data, { ...meant, definitions: schema.definitions }, path, options);
  const expected = title ?? [...new Set(candidates.map(expectation))].join(' or ');
  throw invalid(options.locate(path), expected, error.data, options.code);
}

/**
 * Throws an `InputError` about the first place where `value` breaks `schema`, in the form
 * `PLACE must be EXPECTED; got VALUE`. An unknown key is named, with the known key that is nearest to it.
 */
export function checkSchema(value: unknown, schema: object, options: SchemaOptions = {}): void {
  const { code = 'invalid-argument', locate = formatPath } = options;
  check(value, schema, [], { code, locate });
}
