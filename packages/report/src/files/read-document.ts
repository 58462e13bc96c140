import type { Comparison } from '../compare/comparison.js';
import { InputError } from '../input-error.js';
import type { Report } from '../report.js';
import type { Sweep } from '../sweep.js';
import { invalid } from '../validate.js';
import { parseJson } from './parse-json.js';
import { readText } from './read-text.js';

const SCHEMA_VERSION = 1;

interface OwnDocuments {
  report: Report;
  sweep: Sweep;
  comparison: Comparison;
}

/** A stored document with the name of its type. `Others` maps further names to their types. */
export type StoredDocument<Others = unknown> = {
  [Type in keyof (OwnDocuments & Others)]: { type: Type; document: (OwnDocuments & Others)[Type] };
}[keyof (OwnDocuments & Others)];

function typeOf(value: Record<string, unknown>, others: object): string | undefined {
  const { kind } = value;
  if (typeof kind === 'string' && (kind === 'comparison' || Object.hasOwn(others, kind))) return kind;
  if ('results' in value || ('devices' in value && 'host' in value)) return 'report';
  return 'series' in value ? 'sweep' : undefined;
}

function checkResults({ devices, results }: Report, prefix: string): void {
  const indexes = devices.map(({ index }) => index);
  const repeated = indexes.findIndex((index, at) => indexes.indexOf(index) !== at);
  if (repeated >= 0) {
    throw invalid(`${prefix}: devices[${repeated}].index`, 'unique', indexes[repeated], 'invalid-report');
  }
  const stray = results.findIndex(({ device }) => device !== null && !indexes.includes(device));
  if (stray >= 0) {
    const expected = 'the index of one of its devices, or null';
    throw invalid(`${prefix}: results[${stray}].device`, expected, results[stray]!.device, 'invalid-report');
  }
}

/**
 * Reads a saved report, sweep or comparison and checks it against its schema; fields that it does not know
 * are kept. `otherSchemas` adds types of document, by the `kind` that they state. A file that is cut off,
 * from a newer schema or no report at all throws an `InputError` that says so.
 */
export async function readDocument<Others = unknown>(
  path: string,
  otherSchemas?: Record<keyof Others, object>,
): Promise<StoredDocument<Others>> {
  const value = parseJson(await readText(path), path) as Record<string, unknown> | null;
  const notReport = (why: string): InputError =>
    new InputError('not-a-report', `${path} is not a report: ${why}`);
  if (typeof value !== 'object' || value === null || !('schemaVersion' in value)) {
    throw notReport('it has no schemaVersion');
  }
  if (typeof value.schemaVersion === 'number' && value.schemaVersion > SCHEMA_VERSION) {
    throw new InputError(
      'newer-schema',
      `${path} has schemaVersion ${value.schemaVersion}, newer than the ${SCHEMA_VERSION} that this version reads. Upgrade the @gpu packages`,
    );
  }
  const type = typeOf(value, otherSchemas ?? {});
  if (!type) throw notReport('it holds neither check results nor a sweep');

  const { checkSchema, SCHEMAS } = await import('./schema-check.js');
  const schemas: Record<string, object> = { ...otherSchemas, ...SCHEMAS };
  const prefix = `${path} is not a valid ${type}`;
  checkSchema(value, schemas[type]!, prefix);
  if (type === 'report') checkResults(value as unknown as Report, prefix);
  return { type, document: value } as unknown as StoredDocument<Others>;
}
