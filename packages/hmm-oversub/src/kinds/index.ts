import type { DocumentKind } from '@gpu/report';
import { planKind } from './plan.js';
import { runKind } from './run.js';

/** The kinds of document that this package writes. Its sweeps are of the `sweepKind` of `@gpu/report`. */
export const kinds: readonly DocumentKind[] = [runKind, planKind];
