import { Ajv, type ErrorObject } from 'ajv';
import comparison from '../../schema/comparison.schema.json';
import report from '../../schema/report.schema.json';
import sweep from '../../schema/sweep.schema.json';
import { invalid } from '../validate.js';

const ajv = new Ajv({
  schemas: [report, sweep, comparison],
  strict: false,
  validateSchema: false,
  meta: false,
});

/** The schemas of this package's own documents, by kind. */
export const SCHEMAS = { report, sweep, comparison };

function expectation({ keyword, params, message }: ErrorObject): string {
  if (keyword === 'required') return 'present';
  if (keyword === 'const') return JSON.stringify(params.allowedValue);
  if (keyword === 'enum') return `one of ${(params.allowedValues as string[]).join(', ')}`;
  if (keyword === 'type') return `of type ${[params.type as string].flat().join(' or ')}`;
  return message?.replace(/^must be /, '') ?? 'valid';
}

/** Throws an `InputError` that starts with `prefix` and names the first place where `value` breaks the schema. */
export function checkSchema(value: unknown, schema: object, prefix: string): void {
  const validate = ajv.compile(schema);
  if (validate(value)) return;
  const error = validate.errors![0]!;
  const steps = error.instancePath.split('/').slice(1);
  if (error.keyword === 'required') steps.push(error.params.missingProperty as string);
  const keys = steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const got = keys.reduce<unknown>((parent, key) => (parent as Record<string, unknown>)[key], value);
  const place = keys.map((key, at) => (/^\d+$/.test(key) ? `[${key}]` : at ? `.${key}` : key)).join('');
  throw invalid(`${prefix}: ${place}`, expectation(error), got, 'invalid-report');
}
