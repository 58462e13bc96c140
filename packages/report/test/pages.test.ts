import { expect, it } from 'vitest';
import { describeInBrowser, overflowsSideways, PHONE } from '../../../tools/testing/browser.js';
import { HOSTILE, sampleReport, sampleSweep, setFigure } from '../../../tools/testing/sample-documents.js';
import { compareReports, renderComparison, renderPage, renderReport, renderSweep } from '../src/index.js';

function hostilePages() {
  const report = sampleReport(HOSTILE, 8);
  Object.assign(report.results[0], { status: 'fail', summary: HOSTILE, seen: HOSTILE + 'x'.repeat(300) });
  report.results[0].evidence[1].plot.series[0].name = HOSTILE;
  report.results[0].evidence.push({
    title: HOSTILE,
    unitMap: {
      label: HOSTILE,
      groups: [{ name: HOSTILE, ids: [...Array(18).keys()], values: Array(18).fill(1) }],
      marks: [{ id: 3, status: 'fail', note: `"${HOSTILE}` }],
    },
  });
  setFigure(report.results[1], HOSTILE);
  return {
    report: renderReport(report, 'html'),
    sweep: renderSweep({ ...sampleSweep(), title: HOSTILE, settings: { command: HOSTILE } }, 'html'),
    comparison: renderComparison(compareReports(sampleReport(HOSTILE, 8), report), 'html'),
  };
}

/** WCAG's contrast ratio of two `rgb()` colours. */
function contrast(...colours) {
  const [dark, light] = colours
    .map((colour) => colour.match(/\d+/g).map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue)
    .sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

describeInBrowser('pages', (openPage) => {
  it.each(Object.entries(hostilePages()))('the %s keeps names as text, and fits a phone', async (_, html) => {
    const { page, problems } = await openPage(html, PHONE);
    expect(await page.innerText('main')).toContain('</script><img src=x onerror="alert(1)">');
    expect(await page.locator('img').count()).toBe(0);
    expect(await overflowsSideways(page)).toBe(false);
    expect(problems).toEqual([]);
  });

  it('a report opens with its verdict, and a keyboard reaches the evidence', async () => {
    const { page } = await openPage(renderReport(sampleReport(), 'html'));
    expect(await page.innerText('h1 + *')).toMatch(/^PASS: 3 passed/);
    const plot = page.getByRole('img', { name: /blocks against threads/ });
    expect(await plot.isVisible()).toBe(false);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.waitForSelector('#result-0 summary:focus');
    expect(await plot.isVisible()).toBe(true);
    await page.keyboard.press('Enter');
    expect(await plot.isVisible()).toBe(false);
  });

  it('a map has a row for each group, and sets apart a suspect and a unit that was not reached', async () => {
    const report = sampleReport();
    const groups = [
      { name: 'GPC 0', ids: [0, 4], values: [0, 0.0002] },
      { name: 'GPC 1', ids: [1, 5, 9], values: [0.05, null, 0] },
    ];
    const marks = [{ id: 1, status: 'fail', note: 'slow in FP64' }];
    const evidence = [{ title: 'Units', unitMap: { label: 'time', format: 'percent', groups, marks } }];
    Object.assign(report.results[0], { status: 'fail', evidence });
    const { page } = await openPage(renderReport(report, 'html'));
    const units = await page.$$eval('.unit', (all) =>
      all.map((one) => ({
        hint: one.title,
        top: one.offsetTop,
        fill: getComputedStyle(one).backgroundColor,
      })),
    );
    expect(units.map(({ hint }) => hint)).toEqual([
      'Unit 0: 0%',
      'Unit 4: 0.02%',
      'Unit 1: 5%; slow in FP64',
      'Unit 5: never reached',
      'Unit 9: 0%',
    ]);
    expect(units.map(({ top }) => top > units[0].top)).toEqual([false, false, true, true, true]);
    expect(units.map(({ fill }) => fill === units[0].fill)).toEqual([true, true, false, false, true]);
    expect(await page.innerText('.unit-map li')).toBe('unit 1 slow in FP64');
  });

  it.each(['light', 'dark'])('every verdict is readable in the %s theme', async (colorScheme) => {
    const report = sampleReport('gpu01', 2);
    ['pass', 'warn', 'fail', 'error', 'skip', 'inconclusive'].forEach(
      (status, at) => (report.results[at].status = status),
    );
    const { page } = await openPage(renderReport(report, 'html'), { colorScheme });
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(contrast(background, 'rgb(0, 0, 0)') > 10).toBe(colorScheme === 'light');
    const colours = await page.$$eval('.badge, .muted, h1', (all) =>
      all.map((one) => getComputedStyle(one).color),
    );
    expect(Math.min(...colours.map((colour) => contrast(colour, background)))).toBeGreaterThan(4.5);
  });

  it('a script gets its data unchanged, and may spell an end tag itself', async () => {
    const data = { text: `${HOSTILE}<!--<script>\u2028` };
    const script = `window.seen = [data, '</script><!--'];`;
    const { page, problems } = await openPage(renderPage({ title: 't', body: '', script, data }));
    expect(await page.evaluate(() => window.seen)).toEqual([data, '</script><!--']);
    expect(problems).toEqual([]);
  });
});
