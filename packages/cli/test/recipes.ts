import { readFileSync } from 'node:fs';
import { gpuBin } from '../../../tools/testing/cli.js';

const manual = readFileSync(new URL('../../../docs/monitoring.md', import.meta.url), 'utf8');

/** The block of the manual that has this line, as it is printed. */
export function recipe(line) {
  const blocks = [...manual.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, text]) => text);
  const found = blocks.filter((text) => text.split('\n').includes(line));
  if (found.length !== 1) throw new Error(`${found.length} blocks have the line ${line}`);
  return found[0];
}

/** A shell function. It stands in for an installed command, whatever PATH a recipe sets. */
export const GPU_COMMAND = `gpu() { '${process.execPath}' '${gpuBin}' "$@"; }`;
