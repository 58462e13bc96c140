import type { Comparison } from '../compare/comparison.js';
import { decodeText } from '../decode-text.js';
import { InputError } from '../input-error.js';
import type { Report } from '../report.js';
import type { Sweep } from '../sweep.js';
import { invalid } from '../validate.js';
import { dropEvidence } from './drop-evidence.js';
import { parseJson } from '../parse-json.js';
import { readBytes } from './read-text.js';

const SCHEMA_VERSION = 1;
let validator: Promise<typeof import('./schema-check.js')> | undefined;

interface OwnDocuments {
  report: Report;
  sweep: Sweep;
  comparison: Comparison;
}

/** A stored document with the name of its type. `Others` maps further names to their types. */
export type StoredDocument<Others = unknown> = {
  [Type in keyof (OwnDocuments & Others)]: { type: Type; document: (OwnDocuments & Others)[Type] };
}[keyof (OwnDocuments & Others)];

/** What {@link readDocument} takes beside the path. */
export interface ReadOptions<Others = unknown> {
  /** The JSON Schemas of further types of document, by the `kind` that they state. */
  otherSchemas?: Record<keyof Others, object>;
  /** With false, the results' evidence may be left out, which is several times quicker. Default true. */
  needsEvidence?: boolean;
}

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
 * are kept. A file that is cut off, from a newer schema or no report at all throws an `InputError` that says so.
 */
export async function readDocument<Others = unknown>(
  path: string,
  { otherSchemas, needsEvidence = true }: ReadOptions<Others> = {},
): Promise<StoredDocument<Others>> {
  const bytes = await readBytes(path);
  const text = decodeText(needsEvidence ? bytes : dropEvidence(bytes), path);
  const value = parseJson(text, path) as Record<string, unknown> | null;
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
  if (!type && 'kernels' in value)
    throw notReport('it lists kernels. Compare those with gpu occupancy --baseline');
  if (!type) throw notReport('it holds neither check results nor a sweep');

  const { checkSchema, SCHEMAS } = await (validator ??= import('./schema-check.js'));
  const schemas: Record<string, object> = { ...otherSchemas, ...SCHEMAS };
  const prefix = `${path} is not a valid ${type}`;
  checkSchema(value, schemas[type]!, prefix);
  if (type === 'report') checkResults(value as unknown as Report, prefix);
  return { type, document: value } as unknown as StoredDocument<Others>;
}
