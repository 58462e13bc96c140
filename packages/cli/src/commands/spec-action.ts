import { InputError } from '@gpu/core';
import type { Report } from '@gpu/report';
import { readDocument } from '@gpu/report/files';
import { renderSpec, specOf } from '@gpu/report/spec';
import type { OutputFlags } from '../options.js';
import { emit, note } from '../output.js';

export interface SpecFlags extends OutputFlags {
  format: 'yaml' | 'json';
  /** In percent. */
  tolerance?: number;
}

export async function spec(paths: string[], flags: SpecFlags): Promise<void> {
  const reports: Report[] = [];
  for (const path of paths) {
    const { type, document } = await readDocument(path, { needsEvidence: false });
    if (type !== 'report')
      throw new InputError('not-a-report', `${path} is a ${type}, not a report of gpu check`);
    reports.push(document);
  }
  const written = specOf(reports, { tolerance: flags.tolerance && flags.tolerance / 100 });
  await emit(renderSpec(written, flags.format), flags);
  for (const { model, floors } of written.kinds ?? [written]) {
    if (!floors)
      note(`${model} has no floors. They come from a real GPU's report at the level full or burn.`);
  }
}
