import { mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Listed, output } from './listing.js';

const suffix = process.env.LLVM_SUFFIX ?? '';

const unquoted = (value: string): string => value.replace(/^(['"])(.*)\1$/, '$2');

/** Reads the YAML of `--notes` by its indentation: a kernel's own fields are at depth 4, their lists at 6. */
function parseNotes(notes: string): Listed[] {
  const target = /^amdhsa\.target:.*--([^'\n]+)/m.exec(notes)?.[1] ?? '';
  const kernels: Record<string, unknown>[] = [];
  let key = '';
  for (const line of notes.split('\n')) {
    if (line.startsWith('  - .')) kernels.push({});
    const stated = kernels.at(-1) ?? {};
    const field = /^ {2}[- ] (\.\w+):\s*(.*)/.exec(line);
    const item = /^ {6}- (\d+)$/.exec(line);
    if (field) {
      key = field[1]!;
      if (key !== '.args') stated[key] = field[2] ? unquoted(field[2]) : [];
    } else if (item) (stated[key] as string[]).push(item[1]!);
  }
  return kernels.map((stated) => ({ name: String(stated['.name']), target, stated }));
}

/** The kernels that `llvm-readelf --notes` prints for a code object, or for those that `llvm-objdump` finds in a library. */
export function listWithReadelf(file: string): Listed[] {
  const notes = (path: string): Listed[] => parseNotes(output(`llvm-readelf${suffix}`, ['--notes', path]));
  const direct = notes(file);
  if (direct.length > 0) return direct;
  const folder = mkdtempSync(join(tmpdir(), 'gpu-oracle-'));
  try {
    // The code objects are extracted beside the file that is named.
    symlinkSync(resolve(file), join(folder, 'library'));
    output(`llvm-objdump${suffix}`, ['--offloading', 'library'], { cwd: folder });
    return readdirSync(folder)
      .filter((name) => name.includes('amdgcn'))
      .flatMap((name) => notes(join(folder, name)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
