import { renderCoop } from '@gpu/coop-streams';
import { describe, expect, it } from 'vitest';
import { describeInBrowser, overflowsSideways, PHONE } from '../../../tools/testing/browser.js';
import { launchOf, reportOf } from './made-up.js';

const HOSTILE = '=1+1</script><img src=x onerror=alert(1)>\x1b]0;x\x07';

const LONG_NAMES = [1, 2].map((n) => `inference-worker-for-the-model-${n}-of-the-shared-service-in-the-east`);

const small = reportOf(
  launchOf(
    'a',
    [
      [0, 2, 3],
      [0, 2, 3],
      [0, 2, 40],
      [0, 2, 40],
    ],
    { capacity: 4 },
  ),
  launchOf(
    'b',
    [
      [2, 4, 40],
      [2, 4, 3],
    ],
    { capacity: 4 },
  ),
);

describe('text', () => {
  it('has a lane for each stream, with queueing and the share held, within the width', () => {
    const lines = renderCoop(small, 'text', { width: 29 }).split('\n');
    expect(lines).toContain('  a  |██████████          |');
    expect(lines).toContain('  b  |··········▄▄▄▄▄▄▄▄▄▄|');
  });

  it('names the launches that share a stream, and shows one that is shorter than a cell', () => {
    const report = reportOf(
      launchOf('long', [[0, 4]], { stream: 's' }),
      launchOf('x', [[4, 4.01]], { stream: 's', readyMs: 4, capacity: 1 }),
    );
    expect(renderCoop(report, 'text', { width: 29 })).toMatch(/s {2}\|▁{19}█\|\n {6}└long {14}└\n/);
  });

  it('shows long names of streams whole', () => {
    const text = renderCoop(reportOf(...LONG_NAMES.map((name) => launchOf(name, [[0, 1]]))), 'text');
    for (const name of LONG_NAMES) expect(text).toMatch(new RegExp(`${name}:\\n +\\|▁+\\|`));
  });

  it("keeps a user's names as text", () => {
    const report = reportOf(launchOf(HOSTILE, [[0, 1]]));
    expect(renderCoop(report, 'text')).not.toContain('\x1b');
    expect(renderCoop(report, 'csv')).not.toMatch(/^"?=/m);
  });
});

it("writes Chrome's trace events, in microseconds, with no two overlapping on a track", () => {
  const { traceEvents } = JSON.parse(renderCoop(small, 'trace'));
  const trackOf = (tid) => traceEvents.find((e) => e.name === 'thread_name' && e.tid === tid).args.name;
  const slices = traceEvents.filter(({ ph }) => ph === 'X');
  expect(
    slices.filter(({ name }) => name.startsWith('b')).map((e) => [trackOf(e.tid), e.cat, e.ts, e.dur]),
  ).toEqual([
    ['b (priority 0)', 'queued', 0, 2000],
    ['b (priority 0)', 'launch', 2000, 2000],
    ['unit 40 (slot 0)', 'block', 2000, 2000],
    ['unit 3 (slot 0)', 'block', 2000, 2000],
  ]);
  expect(new Set(slices.map(({ tid, ts }) => `${tid} ${ts}`)).size).toBe(slices.length);
});

describeInBrowser('the timeline page', (openPage) => {
  /** The place on the screen that lies at these shares of the picture's width and height. */
  async function point(page, x, y) {
    const box = await page.locator('#timeline').boundingBox();
    return [box.x + 58 + x * (box.width - 58), box.y + 22 + y * (box.height - 22)];
  }
  async function open(report, options?) {
    const opened = await openPage(renderCoop(report, 'html'), options);
    await expect.poll(() => opened.page.textContent('#range'), { timeout: 30_000 }).toMatch(/^0.0000 to /);
    return opened;
  }
  const settled = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
  async function tipAt(page, x, y) {
    await settled(page);
    await page.mouse.move(...(await point(page, x, y)));
    return (await page.isVisible('#tip')) ? page.textContent('#tip') : undefined;
  }
  const rangeOf = async (page) => (
    await settled(page),
    (await page.textContent('#range')).match(/[\d.]+/g).map(Number)
  );

  it('has a row for each unit, and names the block under the pointer', async () => {
    const { page, problems } = await open(small);
    expect(await tipAt(page, 0.25, 0.1)).toMatch(/^a: block 0 on unit 3\n.*\n0.0000 to 2.0000 ms$/);
    expect(await tipAt(page, 0.25, 0.8)).toMatch(/^a: block 3 on unit 40/);
    expect(await tipAt(page, 0.75, 0.6)).toMatch(/^b: block 0 on unit 40\n.*\n2.0000 to 4.0000 ms$/);
    expect(await tipAt(page, 0.75, 0.8)).toBeUndefined();
    expect(problems).toEqual([]);
  });

  it("paints each launch in its legend's colour, in either theme", async () => {
    const { page } = await open(small);
    const colours = () =>
      page.evaluate(() => {
        const canvas = document.querySelector('#timeline');
        const at = (x) =>
          canvas
            .getContext('2d')
            .getImageData(x * canvas.width, 26, 1, 1)
            .data.slice(0, 3);
        const legend = [...document.querySelectorAll('.swatch')].map(
          (swatch) => getComputedStyle(swatch).color,
        );
        return [0.3, 0.8].every((x, launch) => `rgb(${at(x).join(', ')})` === legend[launch]);
      });
    expect(await colours()).toBe(true);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(colours, { timeout: 10_000 }).toBe(true);
  });

  it('has a lane for each stream, thin while its launch is queued', async () => {
    const { page } = await open(small);
    const inked = await page.evaluate(() => {
      const canvas = document.querySelector('#lanes');
      const column = (x, lane) =>
        canvas.getContext('2d').getImageData(x * canvas.width, 20 * lane, 1, 20).data;
      const rows = (x, lane) => column(x, lane).filter((alpha, at) => at % 4 === 3 && alpha > 0).length;
      return [0, 1].map((lane) => [rows(0.3, lane), rows(0.8, lane)]);
    });
    expect(inked).toEqual([
      [16, 0],
      [1, 16],
    ]);
  });

  it('zooms about the pointer, pans by dragging and by keys, and resets', async () => {
    const { page } = await open(small);
    await page.mouse.move(...(await point(page, 0.5, 0.5)));
    await page.mouse.wheel(0, -250);
    await expect
      .poll(() => rangeOf(page), { timeout: 10_000 })
      .toEqual([expect.closeTo(1, 1), expect.closeTo(3, 1)]);
    await page.mouse.down();
    await page.mouse.move(...(await point(page, 0.75, 0.5)));
    await page.mouse.up();
    expect(await rangeOf(page)).toEqual([expect.closeTo(0.5, 1), expect.closeTo(2.5, 1)]);
    for (const key of ['ArrowLeft', 'ArrowLeft', ']', 'ArrowDown', 'ArrowDown', 'ArrowDown'])
      await page.keyboard.press(key);
    expect(await rangeOf(page)).toEqual([0, 2]);
    expect(await tipAt(page, 0.5, 0.1)).toMatch(/on unit 40/);
    await page.click('text=Reset');
    expect(await rangeOf(page)).toEqual([0, 4]);
  });

  it('lets the keyboard read every block, and the view follows it', async () => {
    const { page, problems } = await open(small);
    const tipAfter = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      await settled(page);
      return (await page.isVisible('#tip'))
        ? (await page.textContent('[aria-live]')).split('\n')[0]
        : undefined;
    };
    await page.focus('text=Reset');
    expect(await tipAfter('Tab')).toBe('a: block 0 on unit 3');
    expect(await tipAfter('ArrowDown')).toBe('a: block 1 on unit 3');
    expect(await tipAfter('ArrowDown', 'ArrowDown', 'ArrowDown')).toBe('a: block 3 on unit 40');
    expect(await tipAfter('ArrowUp')).toBe('a: block 2 on unit 40');
    expect(await tipAfter('+', 'ArrowRight')).toBe('b: block 0 on unit 40');
    expect(await rangeOf(page)).toEqual([2, 4]);
    expect(await tipAfter('PageUp', 'ArrowUp', 'ArrowRight')).toBe('b: block 1 on unit 3');
    expect(await tipAfter('Escape')).toBeUndefined();
    expect(await tipAfter('Enter')).toBe('b: block 1 on unit 3');
    expect(await tipAfter('Tab')).toBeUndefined();
    expect(problems).toEqual([]);
  });

  it('leaves the wheel, the arrows and a finger to the page at full view', async () => {
    const { page } = await open(small, { viewport: { width: 900, height: 500 } });
    const scrolled = () => page.evaluate(() => scrollY);
    await page.mouse.move(...(await point(page, 0.5, 0.5)));
    await page.mouse.wheel(0, 20);
    await expect.poll(scrolled, { timeout: 10_000 }).toBe(20);
    await page.press('#timeline', 'ArrowDown');
    await expect.poll(scrolled, { timeout: 10_000 }).toBeGreaterThan(20);
    expect(await page.$eval('#timeline', (canvas) => canvas.style.touchAction)).toContain('pan-y');
    // A page that is scrolling back up carries on when the picture comes under the pointer.
    const kept = await page.$eval('#timeline', (canvas) => {
      dispatchEvent(new Event('scroll'));
      return !canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -250, cancelable: true }));
    });
    expect([kept, await rangeOf(page)]).toEqual([false, [0, 4]]);
  });

  it('shows long names of streams whole, each above its lane, on a phone too', async () => {
    const { page } = await open(reportOf(...LONG_NAMES.map((name) => launchOf(name, [[0, 1]]))), PHONE);
    expect(await page.locator('.lane').allInnerTexts()).toEqual(LONG_NAMES);
    const inked = await page.$$eval('.lane', (lanes) => {
      const alphaAt = (y) =>
        document.querySelector('#lanes').getContext('2d').getImageData(200, y, 1, 1).data[3];
      return lanes.map(({ offsetTop, offsetHeight }) =>
        [10, offsetHeight - 10].map((y) => alphaAt(offsetTop + y)),
      );
    });
    expect(inked).toEqual([
      [0, 255],
      [0, 255],
    ]);
    expect(await overflowsSideways(page)).toBe(false);
  });

  it('opens 100,000 blocks, and zooms in to one of them', async () => {
    const blocks = Array.from({ length: 100_000 }, (_, n) => [
      Math.floor(n / 4224),
      Math.floor(n / 4224) + 1,
      n % 132,
    ]);
    const { page, problems } = await open(reportOf(launchOf('bulk', blocks)));
    expect(await page.textContent('h2')).toBe('100000 blocks on 132 of 132 units');
    for (const key of ['+', '+', '+', ...Array(8).fill(']'), ...Array(3).fill('ArrowDown')])
      await page.press('#timeline', key);
    // In view are 10.5 to 13.5 ms and rows 66.1 to 67.1, so this is slot 3 of unit 66: 10 × 4224 + 3 × 132 + 66.
    expect(await tipAt(page, 0.1, 0.01)).toMatch(/^bulk: block 42702 on unit 66\n.*\n10.0000 to 11.0000 ms$/);
    expect(problems).toEqual([]);
  });

  it("fits a phone, and shows a user's names as text", async () => {
    const { page, problems } = await open(reportOf(launchOf(HOSTILE, [[0, 1]])), PHONE);
    expect(await tipAt(page, 0.5, 0.5)).toContain('</script><img src=x');
    expect(await overflowsSideways(page)).toBe(false);
    expect(await page.locator('img').count()).toBe(0);
    expect(problems).toEqual([]);
  });
});
