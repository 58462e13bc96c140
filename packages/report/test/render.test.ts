import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  HOSTILE,
  minimalReport,
  sampleReport,
  sampleSweep,
} from '../../../tools/testing/sample-documents.js';
import { program } from '../../../tools/testing/toolchains.js';
import {
  renderJson,
  renderPlotSvg,
  renderReport,
  renderSweep,
  REPORT_FORMATS,
  sweepPlot,
} from '../src/index.js';

function failing() {
  const report = sampleReport();
  const failure = {
    summary: 'one block too many',
    expected: '8 blocks',
    seen: '9 blocks',
    advice: 'Reload the driver.',
  };
  Object.assign(report.results[0], { status: 'fail', ...failure });
  return report;
}

describe('a report', () => {
  it('is aligned on a terminal, and explains what did not pass', () => {
    expect(renderReport(failing())).toBe(`GPU check of gpu01  gpu 0.1.0

GPU 0: Sample GPU (cuda, sm_90, 132 units, 80 GiB)
driver 580.1, runtime 13.0, PCI 0000:10:00.0, UUID GPU-gpu01-0
  FAIL  occupancy.blocks   one block too many
          expected  8 blocks
          seen      9 blocks
          try       Reload the driver.
  pass  coop.streams.half  both launches overlapped
  pass  oversub.staged     every value is right

reason  GPU 0 (0000:10:00.0) occupancy.blocks: one block too many
action  drain
FAIL: 1 failed, 2 passed in 2.1 s
`);
  });

  it.each(['text', 'markdown', 'junit'])('says emulated on each result in %s', (format) => {
    const report = sampleReport();
    report.devices[0].emulated = true;
    const lines = renderReport(report, format).split('\n');
    for (const { summary } of report.results)
      expect(lines.find((line) => line.includes(summary))).toContain('emulated');
  });

  it.each(['text', 'markdown', 'junit', 'html'])(
    'records driver, runtime, identity and version in %s',
    (format) => {
      const text = renderReport(sampleReport(), format);
      for (const fact of ['580.1', '13.0', 'GPU-gpu01-0', 'gpu 0.1.0']) expect(text).toContain(fact);
    },
  );

  it.each(REPORT_FORMATS)(
    'needs only the minimal fields, and shows a result about the node, in %s',
    (format) => {
      const report = minimalReport('gpu01', { blocks: 8, list: [1, 2], lost: null });
      report.results.push({
        id: 'devices',
        device: null,
        status: 'fail',
        summary: 'one is missing',
        measurements: {},
      });
      const text = renderReport(report, format);
      expect(text).toContain('occupancy.blocks');
      expect(text).toContain('one is missing');
      expect(text).not.toMatch(/undefined|NaN|\[object/);
    },
  );
});

it('writes JSON in ASCII with a row to a line, and changes no value', () => {
  const lines = renderJson({ rows: Array.from({ length: 20 }, () => ['2 ×\n', 1]) }).split('\n');
  expect(lines.slice(0, 3)).toEqual(['{', '  "rows": [', '    ["2 \\u00d7\\n", 1],']);
  const same = (value) => JSON.stringify(JSON.parse(renderJson(value))) === JSON.stringify(value);
  fc.assert(fc.property(fc.jsonValue({ stringUnit: 'binary' }), same), { seed: 1, numRuns: 300 });
});

it('escapes DEL in JSON that is otherwise ASCII', () => {
  expect(renderJson('a\x7fb')).toBe('"a\\u007fb"\n');
});

describe('a sweep', () => {
  it('is a table of the measured points, with the ideal left out', () => {
    const sweep = sampleSweep();
    sweep.series[0].points = [
      {
        x: 0,
        median: 10.123456,
        spread: 0.25,
        status: 'ok',
        columns: { slowdown: { value: 1, text: '1×' } },
      },
      { x: 4, median: null, spread: null, status: 'timeout', note: 'stalled' },
    ];
    expect(renderSweep(sweep, 'csv')).toBe(`series,units held,time (ms),spread,slowdown,status,emulated,note
measured,0,10.123456,0.25,1,ok,false,
measured,4,,,,timeout,false,stalled
`);
    expect(renderSweep(sweep)).toMatch(/0 +ok +10.12 +± 0.25 +1×\n +4 +timeout +stalled\n[^]*1 of 2 points/);
  });

  it('says when it is emulated or was interrupted', () => {
    const sweep = { ...sampleSweep(), interrupted: true };
    sweep.device.emulated = true;
    expect(renderSweep(sweep, 'markdown')).toMatch(/Interrupted.*Emulated/);
    expect(renderPlotSvg(sweepPlot(sweep))).toContain('(emulated)');
  });
});

describe.skipIf(!program('xmllint'))('as an XML parser reads it', () => {
  const query = (xml, xpath) =>
    execFileSync('xmllint', ['--xpath', xpath, '-'], { input: xml }).toString().trim();

  it('JUnit counts each verdict as CI systems do', () => {
    const report = sampleReport('gpu01', 2);
    ['pass', 'warn', 'fail', 'error', 'skip', 'inconclusive'].forEach(
      (status, at) => (report.results[at].status = status),
    );
    const xml = renderReport(report, 'junit');
    const counts = 'concat(count(//testcase), count(//failure), count(//error), count(//skipped))';
    const totals = 'concat(/*/@tests, /*/@failures, /*/@errors, sum(//testsuite/@skipped))';
    expect([query(xml, counts), query(xml, totals)]).toEqual(['6112', '6112']);
    expect(query(xml, 'string(//testcase[failure]/@classname)')).toBe('gpu01.GPU 0');
  });

  it('JUnit is not green when nothing was checked', () => {
    const report = minimalReport();
    report.results[0].status = 'skip';
    expect(query(renderReport(report, 'junit'), 'count(//error)')).toBe('1');
  });

  it('JUnit and SVG stay well formed around any text', () => {
    const report = failing();
    report.host.name = report.results[0].seen = HOSTILE;
    expect(query(renderReport(report, 'junit'), 'string(//failure)')).toContain(
      '<img src=x onerror="alert(1)">]]>&amp;',
    );
    const svg = renderPlotSvg({ ...sweepPlot(sampleSweep()), title: HOSTILE });
    expect(query(svg, 'count(//*[local-name()="circle"])')).toBe('5');
  });
});
