import type { DocumentKind } from '../kind.js';
import { comparisonKind } from './comparison.js';
import { reportKind } from './report.js';
import { sweepKind } from './sweep.js';

/** The kinds of document that this package defines. */
export const kinds: readonly DocumentKind[] = [reportKind, sweepKind, comparisonKind];
