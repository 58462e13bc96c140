import type { DocumentKind } from '@gpu/report';
import { tuningKind } from './kind.js';

/** The kinds of document that this package defines. */
export const kinds: readonly DocumentKind[] = [tuningKind];
