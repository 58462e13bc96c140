import { compareSaved } from '@gpu/fleet';
import { comparisonExitStatus, renderComparison } from '@gpu/report';
import { conclude } from '../output.js';
import type { CompareFlags } from './compare.js';

export async function compare(old: string, next: string, flags: CompareFlags): Promise<void> {
  const tolerance = flags.tolerance === undefined ? undefined : flags.tolerance / 100;
  const comparison = await compareSaved(old, next, { tolerance });
  const status = comparisonExitStatus(comparison);
  await conclude((format, text) => renderComparison(comparison, format, text), flags, status);
}
