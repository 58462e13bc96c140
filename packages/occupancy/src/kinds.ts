import type { DocumentKind } from '@gpu/report';
import { occupancyKind } from './report/kind.js';

/** The kinds of document that this package writes. */
export const kinds: readonly DocumentKind[] = [occupancyKind];
