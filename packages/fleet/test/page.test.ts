import { expect, it } from 'vitest';
import { describeInBrowser, overflowsSideways, PHONE } from '../../../tools/testing/browser.js';
import { HOSTILE, sampleReport } from '../../../tools/testing/sample-documents.js';
import { mergeFolder, renderFleet } from '../src/index.js';
import { folderOf, healthyNodes } from './report-folder.js';

describeInBrowser('the fleet page', (openPage) => {
  it('keeps names as text, also in what its script shows, and fits a phone', async () => {
    const odd = sampleReport(HOSTILE, 2);
    Object.assign(odd.results[0], { status: 'fail', summary: HOSTILE });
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
    expect(await page.innerText('main')).toMatch(/n\[0-1999\][^]*The first 200 of 16000/);
    expect(await page.locator('*').count()).toBeLessThan(5000);
    await page.keyboard.press('Tab');
    await page.keyboard.type('N1999');
    expect(await page.locator('#matches li').last().innerText()).toContain('GPU 7: a wrong value on n1999/7');
    expect(problems).toEqual([]);
  });
});
