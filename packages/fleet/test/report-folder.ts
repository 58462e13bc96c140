import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { sampleReport } from '../../../tools/testing/sample-documents.js';

/** Healthy nodes n1, n2…, by the name of their file. */
export function healthyNodes(count, deviceCount = 2) {
  const names = Array.from({ length: count }, (_, at) => `n${at + 1}`);
  return Object.fromEntries(names.map((name) => [`${name}.json`, sampleReport(name, deviceCount)]));
}

/** A folder with these files, until the test ends. What is not text is saved as JSON. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'fleet-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const raw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), raw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}
