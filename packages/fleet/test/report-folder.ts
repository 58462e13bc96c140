import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { sampleReport, setFigure } from '../../../tools/testing/sample-documents.js';

/** Healthy nodes n1, n2…, by the name of their file. */
export function healthyNodes(count, deviceCount = 2) {
  const names = Array.from({ length: count }, (_, at) => `n${at + 1}`);
  return Object.fromEntries(names.map((name) => [`${name}.json`, sampleReport(name, deviceCount)]));
}

/** Of 100 nodes, n1 to n40 are ever slower, and n98 and n99 fail one check for different reasons. */
export function fortySlowAndTwoBroken() {
  const files = healthyNodes(100, 1);
  for (let node = 1; node <= 40; node++) setFigure(files[`n${node}.json`].results[2], 30 - node / 4);
  for (const name of ['n98', 'n99']) {
    Object.assign(files[`${name}.json`].results[0], {
      status: 'fail',
      summary: `wrong on ${name}`,
      advice: `Mend ${name}.`,
    });
  }
  return files;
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

/** The same nodes, checked again a day later with a new driver. */
export function upgraded(files) {
  for (const report of Object.values(files)) {
    report.startedAt = '2026-01-03T03:00:00Z';
    for (const device of report.devices) device.driverVersion = '590.2';
  }
  return files;
}

/** Turns a report into that of a node whose driver does not start. */
export function deadDriver(report, status = 'error') {
  const result = { id: 'node.driver', device: null, status, summary: 'the driver did not start' };
  return Object.assign(report, {
    devices: [],
    results: [{ ...result, measurements: {}, advice: 'Reload the driver.' }],
  });
}

export const brief = ({ findings }) =>
  findings.map((f) => `${f.status} ${f.kind} ${f.node}/${f.device ?? ''}: ${f.message}`);
