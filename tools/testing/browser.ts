import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, describe, onTestFinished } from 'vitest';
import { program } from './toolchains.js';

const executablePath = program('chromium', 'chromium-browser', 'google-chrome');

/** A small phone, as options for {@link OpenPage}. */
export const PHONE: BrowserContextOptions = { viewport: { width: 375, height: 740 }, hasTouch: true };

export interface OpenedPage {
  page: Page;
  /** Script errors, dialogs and attempts to load anything else, as they happen. A sound page has none. */
  problems: string[];
}

/** Opens HTML from a file, as a user would, with no network. The page is closed when the test ends. */
export type OpenPage = (html: string, options?: BrowserContextOptions) => Promise<OpenedPage>;

async function launch(): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

async function open(browser: Browser, html: string, options?: BrowserContextOptions): Promise<OpenedPage> {
  const folder = await mkdtemp(join(tmpdir(), 'gpu-page-'));
  const context = await browser.newContext({ offline: true, ...options });
  onTestFinished(async () => {
    await context.close();
    await rm(folder, { recursive: true });
  });
  const url = pathToFileURL(join(folder, 'page.html'));
  await writeFile(url, html);

  const page = await context.newPage();
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(`script error: ${error.message}`));
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(`console: ${message.text()}`);
  });
  page.on('request', (request) => {
    if (request.url() !== url.href && !/^(data|blob):/.test(request.url()))
      problems.push(`request: ${request.url()}`);
  });
  page.on('dialog', (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  await page.goto(url.href);
  return { page, problems };
}

/** A `describe` whose tests share one Chromium. Where there is none, it is skipped and says so. */
export function describeInBrowser(title: string, define: (openPage: OpenPage) => void): void {
  describe.skipIf(!executablePath)(title, () => {
    let browser: Promise<Browser> | undefined;
    afterAll(async () => (await browser)?.close());
    define(async (html, options) => open(await (browser ??= launch()), html, options));
  });
}

/** Whether the page as a whole is wider than its window, which a reader on a phone would have to scroll. */
export function overflowsSideways(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}
