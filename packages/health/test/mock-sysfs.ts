import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Writes a tree of files for one test, in which the GPU at an address is a link to the folder `gpu`, as in sysfs. */
export function mockSysfs(address: string, gpu: string, files: Record<string, string | undefined>): string {
  const root = mkdtempSync(join(tmpdir(), 'gpu-sysfs-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of [gpu, 'bus/pci/devices']) mkdirSync(join(root, folder), { recursive: true });
  symlinkSync(join(root, gpu), join(root, 'bus/pci/devices', address));
  for (const [path, text] of Object.entries(files)) {
    if (text === undefined) continue;
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text && `${text}\n`);
  }
  return root;
}
