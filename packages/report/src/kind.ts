import type { CompareOptions } from './compare/comparison.js';
import type { Outline } from './outline.js';
import type { TestSuite } from './render/junit.js';
import type { Table } from './table.js';
import type { TextOptions } from './terminal.js';

/** How a document is rendered. */
export interface DocumentOptions extends TextOptions {
  /** How many rows of a long ranking to list for people. A kind with no ranking ignores it. */
  top?: number;
}

/** What a kind is told while it is rendered. */
export interface RenderContext extends DocumentOptions {
  format: string;
}

/** Writes a document in one format, whole or piece by piece. */
export type Renderer<Document> = {
  // Declared as a method, this lets the kinds of different documents share one list.
  render(document: Document, context: RenderContext): string | Iterable<string>;
}['render'];

/** All that is particular to one kind of stored document. Every format, reading and comparing follow from it. */
export interface DocumentKind<Document = object> {
  /** What its files state as their `kind`. */
  name: string;
  /** The JSON Schema of its files. */
  schema: object;
  /** The document for people, from which text, Markdown and a page are made. */
  outline(this: void, document: Document, context: RenderContext): Outline;
  /** Its rows, from which CSV is made. */
  table(this: void, document: Document): Table;
  exitStatus(this: void, document: Document): number;
  /** Whether a file that does not state this name is of this kind all the same, as those of 0.1.0 may be. */
  recognises?(this: void, value: Record<string, unknown>): boolean;
  /** Throws an `InputError` that starts with `prefix` for a fault that the schema cannot express. */
  validate?(this: void, document: Document, prefix: string): void;
  /** Its verdicts for JUnit. By default there is one, from the outline and the exit status; with no verdict, JUnit is refused. */
  testSuites?(this: void, document: Document): TestSuite[];
  /** Formats of its own, by name. One with the name of a standard format replaces that. */
  formats?: Record<string, Renderer<Document>>;
  /** Slow work that the rendering needs. `streamDocument` renders what this returns. */
  prepare?(this: void, document: Document, context: RenderContext): Promise<Document>;
  /**
   * What changed between two documents, as a `Comparison` or as another document that states its kind. Two
   * kinds can be compared with each other if they share this function.
   */
  compare?(this: void, old: Document, next: Document, options: CompareOptions): { kind: string };
  /** The size of the largest file to read, for a kind whose files may be over 64 MiB. */
  maxBytes?: number;
}

/** A document, and the kind that knows how to treat it. */
export interface DocumentOfKind {
  kind: DocumentKind;
  document: object;
}
