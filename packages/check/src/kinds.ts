import type { DocumentKind } from '@gpu/report';
import { checkListKind } from './kinds/check-list.js';
import { devicesKind } from './kinds/devices.js';

export { checkListKind, type CheckList } from './kinds/check-list.js';
export { devicesKind, type DeviceList } from './kinds/devices.js';

/** The kinds of document that this package defines. */
export const kinds: readonly DocumentKind[] = [devicesKind, checkListKind];
