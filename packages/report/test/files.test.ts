import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { minimalReport, sampleReport, sampleSweep } from '../../../tools/testing/sample-documents.js';
import { readDocument } from '../src/files.js';
import { compareReports, InputError, renderJson, renderReport, REPORT_FORMATS } from '../src/index.js';

let folder;
beforeEach(() => (folder = fs.mkdtempSync(join(tmpdir(), 'report-'))));
afterEach(() => fs.rmSync(folder, { recursive: true }));

function saved(data) {
  const path = join(folder, 'file.json');
  fs.writeFileSync(path, typeof data === 'string' || Buffer.isBuffer(data) ? data : JSON.stringify(data));
  return path;
}

describe('reading a document', () => {
  it.each([
    ['report', sampleReport()],
    ['report', { ...minimalReport('a', { list: [1], lost: null }), site: { rack: 7 } }],
    ['sweep', sampleSweep()],
    ['sweep', { ...sampleSweep(), device: null }],
    ['comparison', compareReports(sampleReport('a', 2), sampleReport('a'))],
  ])('returns a %s with all its fields', async (type, document) => {
    expect(await readDocument(saved(document))).toEqual({ type, document });
  });

  const json = JSON.stringify(minimalReport(), null, 2);
  it('looks past what a login or a batch system printed around it', async () => {
    const path = saved(`Welcome to gpu01\n${json}\nConnection closed.\n`);
    expect((await readDocument(path)).document).toEqual(minimalReport());
  });

  it('can skip the evidence, and loses nothing else however the file is laid out', async () => {
    const report = sampleReport('a', 2);
    const read = async (text) => (await readDocument(saved(text), { needsEvidence: false })).document;
    const results = report.results.map((result) => (result.evidence ? { ...result, evidence: [] } : result));
    expect(await read(renderJson(report))).toEqual({ ...report, results });
    expect(await read(JSON.stringify(report))).toEqual({ ...report, results });
    await expect(read(renderJson(report).split('"Blocks"')[0])).rejects.toMatchObject({ code: 'cut-off' });
  });

  const withResult = (change) => ({
    ...minimalReport(),
    results: [{ ...minimalReport().results[0], ...change }],
  });
  it.each([
    ['newer-schema', { schemaVersion: 2 }, 'has schemaVersion 2, newer than the 1'],
    ['not-a-report', { name: 'a package' }, 'is not a report: it has no schemaVersion'],
    ['not-a-report', { schemaVersion: 1, devices: [] }, 'none of these kinds: report, sweep, comparison'],
    ['not-a-report', renderReport(sampleReport()), 'it is not JSON. Save reports with --format json'],
    ['not-a-report', renderReport(sampleReport(), 'html'), 'it is a web page'],
    ['cut-off', '', 'is empty'],
    ['cut-off', json.slice(0, -40), 'is cut off'],
    ['cut-off', `${json}\n{\n  "schemaV`, 'is cut off'],
    ['invalid-json', `${json}\n${json}`, 'holds more than one JSON document'],
    ['invalid-json', json.replace('\n', '\n  // from {rack 7\n'), 'line 2, column 3: JSON has no comments'],
    [
      'invalid-json',
      json.replace('{', `{"deep": ${'['.repeat(50_000)}${']'.repeat(50_000)},`),
      'nested deeper',
    ],
    ['invalid-json', json.replace(',', ',,'), 'is not valid JSON'],
    ['not-a-report', { schemaVersion: 1, kernels: [] }, 'gpu occupancy --baseline'],
    ['invalid-report', withResult({ status: 'ok' }), 'results[0].status must be one of fail, error,'],
    ['invalid-report', withResult({ id: undefined }), 'results[0].id must be present; got nothing'],
    [
      'invalid-report',
      withResult({ device: 3 }),
      'results[0].device must be the index of one of its devices',
    ],
  ])('refuses with %s (%#)', async (code, content, message) => {
    await expect(readDocument(saved(content))).rejects.toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });

  it('either refuses a damaged report, or can render and compare it', async () => {
    const places = (value, path = []) =>
      typeof value === 'object' && value
        ? Object.keys(value).flatMap((key) => [[...path, key], ...places(value[key], [...path, key])])
        : [];
    const damage = fc.constantFrom(undefined, null, -1, 1e308, 'x', true, [], {}, [null], { value: {} });
    const property = fc.asyncProperty(
      fc.constantFrom(...places(sampleReport())),
      damage,
      async (place, value) => {
        const report = sampleReport();
        place.slice(0, -1).reduce((parent, key) => parent[key], report)[place.at(-1)] = value;
        const stored = await readDocument(saved(report)).catch((error) => {
          expect(error).toBeInstanceOf(InputError);
        });
        if (!stored) return;
        for (const format of REPORT_FORMATS)
          expect(renderReport(stored.document, format)).not.toMatch(/undefined|NaN/);
        expect(compareReports(stored.document, stored.document).changes).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
