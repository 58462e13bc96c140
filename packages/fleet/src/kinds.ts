import type { DocumentKind } from '@gpu/report';
import { fleetKind } from './render/fleet.js';
import { rosterKind } from './roster.js';

/** The kinds of document that this package defines. */
export const kinds: readonly DocumentKind[] = [fleetKind, rosterKind];
