import { compareSaved } from '@gpu/fleet';
import { comparisonExitStatus, renderComparison } from '@gpu/report';
import { emit, textOptions } from '../output.js';
import type { CompareFlags } from './compare.js';

export async function compare(old: string, next: string, flags: CompareFlags): Promise<void> {
  const tolerance = flags.tolerance === undefined ? undefined : flags.tolerance / 100;
  const comparison = await compareSaved(old, next, { tolerance });
  await emit(renderComparison(comparison, flags.format, textOptions(flags)), flags);
  process.exitCode = comparisonExitStatus(comparison);
}
