import { readStored } from '@gpu/report/files';
import { loadKinds } from '../kinds.js';
import type { OutputFlags } from '../options.js';
import { printDocument } from '../output.js';

export async function report(file: string, flags: OutputFlags): Promise<void> {
  const { kind, document } = await readStored(file, await loadKinds());
  await printDocument(kind, document, flags, { status: 0, top: Infinity });
}
