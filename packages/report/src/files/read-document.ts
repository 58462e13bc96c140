import { InputError } from '@gpu/core';
import { readText } from '@gpu/core/files';
import { parseJson, refuseNewerSchema } from '@gpu/core/text';
import type { Comparison } from '../compare/comparison.js';
import { formatPath } from '../format-path.js';
import type { DocumentKind, DocumentOfKind } from '../kind.js';
import { kinds as ownKinds } from '../kinds/all.js';
import type { Report } from '../report.js';
import type { Sweep } from '../sweep.js';

const NOT_JSON = { code: 'not-a-report', advice: 'Save reports with --format json' };

type Json = Record<string, unknown>;
type Readable = Pick<DocumentKind, 'name' | 'schema' | 'recognises' | 'validate' | 'maxBytes'>;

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
  /** With false, each result's evidence is emptied without being checked, which is quicker. Default true. */
  needsEvidence?: boolean;
}

const notReport = (path: string, why: string): InputError =>
  new InputError('not-a-report', `${path} is not a report: ${why}`);

async function readVersioned(path: string, kinds: readonly Readable[]): Promise<Json> {
  const maxBytes = Math.max(0, ...kinds.map((kind) => kind.maxBytes ?? 0)) || undefined;
  const value = parseJson(await readText(path, { maxBytes }), {
    path,
    what: 'a report',
    notJson: NOT_JSON,
  }) as Json | null;
  if (typeof value !== 'object' || value === null || !('schemaVersion' in value)) {
    throw notReport(path, 'it has no schemaVersion');
  }
  refuseNewerSchema(value, path);
  return value;
}

function kindOf<Kind extends Readable>(value: Json, kinds: readonly Kind[]): Kind | undefined {
  // A sweep's `kind` says what was swept, and that may be the name of another kind.
  if ('series' in value && 'x' in value && 'y' in value) return kinds.find(({ name }) => name === 'sweep');
  return kinds.find(({ name }) => name === value.kind) ?? kinds.find((kind) => kind.recognises?.(value));
}

let schemaModule: Promise<typeof import('../schema.js')> | undefined;

async function check(value: Json, kind: Readable, path: string): Promise<void> {
  const { checkSchema } = await (schemaModule ??= import('../schema.js'));
  const prefix = `${path} is not a valid ${kind.name}`;
  checkSchema(value, kind.schema, {
    code: 'invalid-report',
    locate: (keys) => `${prefix}: ${formatPath(keys)}`,
  });
  kind.validate?.(value, prefix);
}

async function readAs<Kind extends Readable>(
  path: string,
  kinds: readonly Kind[],
  needsEvidence = true,
): Promise<{ kind: Kind | DocumentKind; document: Json }> {
  // Ours come last, since a kind that extends a report also looks like one.
  const known = [...kinds.filter((kind) => !ownKinds.some(({ name }) => name === kind.name)), ...ownKinds];
  const document = await readVersioned(path, known);
  const kind = kindOf(document, known);
  if (!kind && 'kernels' in document) {
    throw notReport(path, 'it lists kernels. Compare those with gpu occupancy --baseline');
  }
  if (!kind) {
    const subject = typeof document.kind === 'string' ? `its kind, ${document.kind},` : 'it';
    throw notReport(path, `${subject} is none of these kinds: ${known.map(({ name }) => name).join(', ')}`);
  }
  if (!needsEvidence && Array.isArray(document.results)) {
    for (const result of document.results as (Json | null)[]) if (result?.evidence) result.evidence = [];
  }
  await check(document, kind, path);
  return { kind, document };
}

/**
 * Reads a document of one of `kinds` or of this package's own, and checks it against the schema of its kind;
 * fields that the schema does not know are kept. `-` is standard input. A file that is cut off, from a newer
 * schema or of no known kind throws an `InputError` that says so.
 */
export function readStored(path: string, kinds: readonly DocumentKind[] = []): Promise<DocumentOfKind> {
  return readAs(path, kinds);
}

/**
 * Reads a saved report, sweep or comparison as {@link readStored} does, and names its type. A document that
 * extends a report, such as one from `gpu coop`, is a `report` here.
 */
export async function readDocument<Others = unknown>(
  path: string,
  { otherSchemas, needsEvidence }: ReadOptions<Others> = {},
): Promise<StoredDocument<Others>> {
  const others = Object.entries<object>(otherSchemas ?? {}).map(([name, schema]) => ({ name, schema }));
  const { kind, document } = await readAs(path, others, needsEvidence);
  return { type: kind.name, document } as unknown as StoredDocument<Others>;
}
