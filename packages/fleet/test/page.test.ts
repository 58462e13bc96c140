import { renderComparison } from '@gpu/report';
import { expect, it } from 'vitest';
import { describeInBrowser, overflowsSideways, PHONE } from '../../../tools/testing/browser.js';
import { HOSTILE, sampleReport } from '../../../tools/testing/sample-documents.js';
import { compareSaved, mergeFolder, renderFleet } from '../src/index.js';
import { folderOf, fortySlowAndTwoBroken, healthyNodes, upgraded } from './report-folder.js';

/** The names on the cards that a search shows. */
async function search(page, query) {
  await page.fill('#search', query);
  return (await page.locator('#matches summary b').allInnerTexts()).join();
}

describeInBrowser('the pages of a fleet', (openPage) => {
  it('puts the failures first, and finds a status, a model, a driver, a host list or a finding', async () => {
    const files = fortySlowAndTwoBroken();
    files['n50.json'].devices[0].name = 'Other PCIe';
    files['n60.json'].devices[0].driverVersion = '570.9';
    const { page, problems } = await openPage(renderFleet(await mergeFolder(folderOf(files)), 'html'));
    expect((await page.locator('.cause').allInnerTexts()).slice(0, 3)).toEqual([
      expect.stringMatching(/^fail n98 occupancy.blocks[^]*wrong on n98\s+Mend n98.$/),
      expect.stringMatching(/^fail n99 occupancy.blocks[^]*wrong on n99\s+Mend n99.$/),
      'fail n[1-40] (40 nodes) speed in oversub.staged',
    ]);
    const queries = {
      warn: 'n50,n60',
      'other pcie': 'n50',
      '570.9': 'n60',
      'warn 580.1': 'n50',
      'n[59-60,98] n1': 'n1,n98,n60,n59',
      'n[40-41,98], fail': 'n40,n98',
      'warn fail n[40-50]': 'n40,n50',
      'wrong on': 'n98,n99',
      'n[': '',
      n99: 'n99',
    };
    for (const [query, found] of Object.entries(queries))
      expect(await search(page, query), query).toBe(found);
    expect(await page.innerText('#matches li')).toContain('Mend n99.');
    await search(page, 'fail');
    await page.click('#matches button');
    expect(await page.innerText('#matches .hosts')).toBe('n[1-40,98-99]');
    expect(await page.locator('#matches details').count()).toBe(42);
    expect(problems).toEqual([]);
  });

  it('does the same for two folders that are compared', async () => {
    const next = upgraded(fortySlowAndTwoBroken());
    next['n60.json'].devices[0].driverVersion = '580.1';
    next['n98.json'].results[1].status = 'error';
    next['n99.json'].results[0].advice = HOSTILE;
    const comparison = await compareSaved(folderOf(healthyNodes(100, 1)), folderOf(next));
    const { page, problems } = await openPage(renderComparison(comparison, 'html'), PHONE);
    expect(await page.locator('.cause > summary').allInnerTexts()).toEqual([
      'regression n98 occupancy.blocks, coop.streams.half',
      'regression n99 occupancy.blocks',
      'regression n[1-40] (40 nodes) speed in oversub.staged',
      'change n60 unchanged driver',
      'change n[1-59,61-100] (99 nodes) driver',
    ]);
    expect(await search(page, '580.1')).toBe('n60');
    expect(await search(page, 'regression n[90-100]')).toBe('n98,n99');
    expect(await page.locator('img').count()).toBe(0);
    expect(await overflowsSideways(page)).toBe(false);
    expect(problems).toEqual([]);
  });

  it('keeps names as text, also in what its script shows, and fits a phone', async () => {
    const odd = sampleReport(HOSTILE, 2);
    Object.assign(odd.results[0], { status: 'fail', summary: HOSTILE, advice: HOSTILE });
    const fleet = await mergeFolder(folderOf({ ...healthyNodes(3), odd }));
    const { page, problems } = await openPage(renderFleet(fleet, 'html'), PHONE);
    await page.click('#map .fail');
    expect(await page.innerText('#matches li')).toContain('GPU 0: occupancy.blocks: =1+1</script><img src=x');
    expect(await page.locator('img').count()).toBe(0);
    expect(await overflowsSideways(page)).toBe(false);
    expect(problems).toEqual([]);
  });

  it('stays small when 2,000 nodes all fail, and finds any of them by keyboard', async () => {
    const nodes = Array.from({ length: 2000 }, (_, at) => ({
      name: `n${at}`,
      status: 'fail',
      devices: 8,
      emulated: false,
    }));
    const findings = nodes.flatMap(({ name }) =>
      Array.from({ length: 8 }, (_, device) => ({
        node: name,
        device,
        status: 'fail',
        kind: 'verdict',
        message: `a wrong value on ${name}/${device}`,
      })),
    );
    const { page, problems } = await openPage(
      renderFleet({ nodes, findings, groups: [], ignored: [] }, 'html'),
    );
    expect(await page.textContent('main')).toMatch(/n\[0-1999\][^]*The first 100 of 2000/);
    expect(await page.locator('*').count()).toBeLessThan(5000);
    await page.keyboard.press('Tab');
    await page.keyboard.type('N1999');
    expect(await page.locator('#matches li').last().innerText()).toContain('GPU 7: a wrong value on n1999/7');
    expect(problems).toEqual([]);
  });
});
