import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { sampleReport, sampleSweep } from '../../../tools/testing/sample-documents.js';
import { linksKind } from '../examples/links-kind.js';
import { compareStored, readDocument, readStored } from '../src/files.js';
import { renderDocument, renderReport, reportKind, streamDocument, sweepKind } from '../src/index.js';

const folder = mkdtempSync(join(tmpdir(), 'kinds-'));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
function saved(document) {
  const path = join(folder, `${files++}.json`);
  writeFileSync(path, JSON.stringify(document));
  return path;
}

const links = (gbPerSecond) => ({
  schemaVersion: 1,
  kind: 'links',
  links: [{ name: '0 to 1', gbPerSecond }],
});

describe('the example kind', () => {
  it.each([
    ['text', /0 to 1 +48\n\n0 down/],
    ['markdown', /\| 0 to 1 \| 48 \|/],
    ['html', /<td>0 to 1<\/td>/],
    ['csv', /^link,GB\/s\n0 to 1,48\n$/],
    ['json', /"gbPerSecond": 48/],
    ['junit', /tests="1" failures="0"/],
  ])('is read, and rendered as %s', async (format, expected) => {
    const { kind, document } = await readStored(saved(links(48)), [linksKind]);
    expect(renderDocument(kind, document, format)).toMatch(expected);
  });

  it('fails in JUnit when its exit status does', () => {
    expect(renderDocument(linksKind, links(null), 'junit')).toContain('<failure message="fail: 1 down"');
  });

  it('is checked against the schema of its type', async () => {
    await expect(readStored(saved(links('fast')), [linksKind])).rejects.toMatchObject({
      code: 'invalid-report',
      message: expect.stringContaining(
        'not a valid links: links[0].gbPerSecond must be a number or null; got "fast"',
      ),
    });
  });

  it('is refused where it is not known, and has no comparison', async () => {
    const path = saved(links(48));
    await expect(readStored(path)).rejects.toThrow('none of these kinds: report, sweep, comparison');
    await expect(compareStored(path, path, [linksKind])).rejects.toThrow('That kind has no comparison');
  });
});

it('lets a kind add a format, replace one, and prepare its document', async () => {
  const kind = {
    ...linksKind,
    prepare: async () => links(96),
    formats: { html: () => 'a page', speeds: ({ links }) => ['speed ', String(links[0].gbPerSecond)] },
  };
  expect(() => renderDocument(kind, links(48), 'pdf')).toThrow(
    'one of text, json, junit, html, markdown, csv, speeds;',
  );
  expect(['html', 'speeds'].map((format) => renderDocument(kind, links(48), format))).toEqual([
    'a page',
    'speed 48',
  ]);
  const pieces = [];
  for await (const piece of streamDocument(kind, links(48), 'speeds')) pieces.push(piece);
  expect(pieces).toEqual(['speed ', '96']);
  expect(() => renderDocument(kind, links(48), 'constructor')).toThrow('format must be one of');
});

describe('a kind that extends a report', () => {
  const kind = { ...reportKind, name: 'timed', recognises: (value) => 'timeline' in value };

  it.each([{ kind: 'timed' }, { timeline: [] }])('is known by %j, and is still a report', async (fields) => {
    const path = saved({ ...sampleReport(), ...fields });
    expect((await readStored(path, [reportKind, kind])).kind).toBe(kind);
    expect((await readDocument(path)).type).toBe('report');
    expect((await compareStored(saved(sampleReport()), path, [kind])).document).toMatchObject({
      compared: 7,
      changes: [],
    });
  });
});

it('never takes a sweep for the kind that it is named after', async () => {
  const path = saved({ ...sampleSweep(), kind: 'links' });
  expect((await readStored(path, [linksKind])).kind).toBe(sweepKind);
});

it("takes a schema that refers to the report's published definitions", async () => {
  const properties = Object.fromEntries(
    ['device', 'host', 'status'].map((name) => [name, { $ref: `report.schema.json#/definitions/${name}` }]),
  );
  const options = { otherSchemas: { site: { type: 'object', properties } } };
  const site = {
    schemaVersion: 1,
    kind: 'site',
    device: sampleReport().devices[0],
    host: { name: 'a' },
    status: 'pass',
  };
  expect(await readDocument(saved(site), options)).toEqual({ type: 'site', document: site });
  await expect(readDocument(saved({ ...site, host: {} }), options)).rejects.toThrow(
    'host.name must be present',
  );
});

it("names a device's mode, and lists a change of it only where both runs recorded one", async () => {
  const inMode = (modeNames) => ({
    ...sampleReport(),
    devices: [{ ...sampleReport().devices[0], modeNames }],
  });
  expect(renderReport(inMode(['MIG 1g.10gb', 'MPS']))).toContain('80 GiB, MIG 1g.10gb, MPS)');
  const changes = async (old) =>
    (await compareStored(saved(inMode(old)), saved(inMode(['MPS'])))).document.changes;
  expect(await changes([])).toMatchObject([{ effect: 'change', what: 'mode', old: 'default', new: 'MPS' }]);
  expect(await changes(undefined)).toEqual([]);
});

describe('a sweep that found wrong data', () => {
  const sweep = sampleSweep();
  Object.assign(sweep.series[0].points[3], { status: 'fail', median: null, note: '1024 wrong words' });
  Object.assign(sweep.series[0].points[4], { status: 'timeout', median: null });

  it('says so first in text, and last', () => {
    const lines = renderDocument(sweepKind, sweep).trimEnd().split('\n');
    expect(lines[1]).toBe('FAIL: wrong data at 1 of 5 points. No reliable figure for 1 of 5 points.');
    expect(lines.at(-1)).toBe(lines[1]);
    expect(lines.join('\n')).toMatch(
      /Wrong data\n  measured, units held = 16: 1024 wrong words\n[^]*Measurements/,
    );
  });

  it('says so first on the page, in red', () => {
    expect(renderDocument(sweepKind, sweep, 'html')).toMatch(
      /<\/h1>\n<p class="verdict fail">FAIL: wrong data/,
    );
  });

  it('fails in JUnit', () => {
    expect(renderDocument(sweepKind, sweep, 'junit')).toContain('tests="5" failures="1" errors="1"');
  });

  it('does not call a failure with a figure wrong data', () => {
    const other = sampleSweep();
    Object.assign(other.series[0].points[0], { status: 'fail', note: 'stayed on the host' });
    const text = renderDocument(sweepKind, other);
    expect(text).toContain('FAIL: 1 of 5 points failed.');
    expect(text).not.toMatch(/wrong data/i);
  });
});

it('never shows a sweep that measured nothing as green in JUnit', () => {
  const sweep = sampleSweep();
  for (const point of sweep.series[0].points) point.status = 'skip';
  expect(renderDocument(sweepKind, sweep, 'junit')).toContain('failures="0" errors="1"');
});
