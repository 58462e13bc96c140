import { InputError, requireOneOf } from '@gpu/core';
import type { DocumentKind, DocumentOptions, RenderContext } from '../kind.js';
import type { Outline } from '../outline.js';
import type { Status } from '../status.js';
import { renderJson } from './json.js';
import { renderJunit, type TestSuite } from './junit.js';
import { renderOutline } from './outline.js';
import { renderTable } from './table.js';

/** The formats that every kind of document has. */
export const REPORT_FORMATS = ['text', 'json', 'junit', 'html', 'markdown', 'csv'] as const;

/** One of {@link REPORT_FORMATS}. */
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** The standard formats, and then those that only this kind has. */
function formatsOf(kind: DocumentKind): string[] {
  return [...new Set([...REPORT_FORMATS, ...Object.keys(kind.formats ?? {})])];
}

const STATUS_OF_EXIT: Record<number, Status> = { 0: 'pass', 1: 'fail', 4: 'inconclusive' };

/** A CI system must agree with the exit status, whatever colour the verdict has. */
function overallSuite(name: string, outline: Outline, exitStatus: number): TestSuite {
  const status = STATUS_OF_EXIT[exitStatus] ?? 'error';
  const details = renderOutline({ ...outline, verdict: undefined }, 'text');
  return { name, cases: [{ name: outline.title, status, message: outline.verdict!.text, details }] };
}

function render(kind: DocumentKind, document: object, context: RenderContext): string | Iterable<string> {
  const format = requireOneOf('format', context.format, formatsOf(kind));
  const own = kind.formats?.[format];
  if (own) return own(document, context);
  if (format === 'json') return renderJson(document);
  if (format === 'csv') return renderTable(kind.table(document), 'csv');
  const outline = kind.outline(document, context);
  if (format !== 'junit') return renderOutline(outline, format as 'text' | 'markdown' | 'html', context);
  if (!kind.testSuites && !outline.verdict) {
    // A CI system would take a list or a plan for a run that passed.
    throw new InputError(
      'invalid-argument',
      `A document of the kind ${kind.name} has no verdict to write as junit.`,
    );
  }
  const suites = kind.testSuites?.(document) ?? [overallSuite(kind.name, outline, kind.exitStatus(document))];
  // A CI system shows a file with only skipped tests as green.
  if (suites.every(({ cases }) => cases.every(({ status }) => status === 'skip'))) {
    const message = outline.verdict?.text ?? 'everything was skipped';
    suites.push({ name: kind.name, cases: [{ name: 'something was checked', status: 'error', message }] });
  }
  return renderJunit(outline.title, suites);
}

/** A document as a whole file, in any format of its kind. It does not wait for the kind's `prepare`. */
export function renderDocument<Document extends object>(
  kind: DocumentKind<Document>,
  document: Document,
  format = 'text',
  options: DocumentOptions = {},
): string {
  const rendered = render(kind, document, { ...options, format });
  return typeof rendered === 'string' ? rendered : [...rendered].join('');
}

/** Like {@link renderDocument}, after the kind's `prepare`, and in pieces where a document may be very large. */
export async function* streamDocument<Document extends object>(
  kind: DocumentKind<Document>,
  document: Document,
  format = 'text',
  options: DocumentOptions = {},
): AsyncIterable<string> {
  const context = { ...options, format };
  const rendered = render(kind, (await kind.prepare?.(document, context)) ?? document, context);
  yield* typeof rendered === 'string' ? [rendered] : rendered;
}
