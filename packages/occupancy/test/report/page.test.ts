import { assessKernels, assessQueries, renderOccupancy } from '@gpu/occupancy/report';
import { expect, it } from 'vitest';
import { describeInBrowser, overflowsSideways, PHONE } from '../../../../tools/testing/browser.js';
import { kernel } from './kernels.js';

const pageOf = async (kernels) => renderOccupancy(await assessKernels(kernels), 'html');

describeInBrowser('the page', (openPage) => {
  it('finds any of 42,000 kernels and draws its curves', async () => {
    const kernels = Array.from({ length: 42_000 }, (_, i) =>
      kernel(`kernel_${i >> 1}_`, { arch: i % 2 ? 'gfx942' : 'sm_90', registers: 16 + (i % 200) }),
    );
    const { page, problems } = await openPage(await pageOf(kernels));
    expect(await page.locator('#list tbody tr').count()).toBe(100);
    await page.getByRole('button', { name: 'Next' }).click();
    expect(await page.textContent('#range')).toBe('101 to 200 of 42000');

    await page.getByLabel('Search kernel names').fill('kernel_20940_');
    expect(await page.textContent('#range')).toBe('1 to 2 of 2');
    await page.locator('#list tbody button').nth(0).focus();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect(await page.textContent('#detail h2')).toBe('kernel_20940_ on gfx942');

    await page.getByLabel('Architecture').selectOption('sm_90');
    expect(await page.textContent('#detail')).toContain('80 registers or fewer: 3 blocks');
    expect(await page.locator('#detail svg.plot').count()).toBe(3);

    await page.getByLabel('Search kernel names').fill('/(/');
    expect(await page.textContent('#range')).toBe('No kernel matches');
    expect(problems).toEqual([]);
  });

  it('keeps names as text, and fits a phone', async () => {
    const name = `</script><img src=x onerror=alert(1)>${'x'.repeat(150)}`;
    const html = await pageOf([kernel(name), kernel('old', { arch: 'sm_61' })]);
    const { page, problems } = await openPage(html, PHONE);
    expect(await page.locator('#list tbody button').first().textContent()).toBe(name);
    expect(await page.textContent('#detail h2')).toContain(name);
    expect(await overflowsSideways(page)).toBe(false);
    await page.getByRole('button', { name: 'old' }).click();
    expect(await page.textContent('#detail')).toContain('the model does not know sm_61');
    expect(problems).toEqual([]);
  });

  it('has the worst kernel and its curves with no JavaScript', async () => {
    const html = await renderOccupancy(assessQueries([{ arch: 'H100', registers: 96 }]), 'html');
    const { page } = await openPage(html, { javaScriptEnabled: false });
    expect(await page.locator('#detail svg.plot').count()).toBe(3);
    expect(await page.textContent('#list')).toContain('25%');
  });
});
