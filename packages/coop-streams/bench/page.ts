// How quickly a timeline of 100,000 blocks opens and zooms: tsx packages/coop-streams/bench/page.ts [REPORT.json]
// It shows a stored report of `gpu coop`, or else traces those blocks itself.
import { readFileSync } from 'node:fs';
import { renderCoop, runScenario, type CoopReport } from '@gpu/coop-streams';
import { median, quantile } from '@gpu/core';
import { openDevice } from '@gpu/hip-native';
import { renderTable } from '@gpu/report';
import { chromium } from 'playwright-core';

const TARGET = { openMs: 2000, frameMs: 1000 / 30 };

async function trace(): Promise<CoopReport> {
  await using device = await openDevice({ fallback: 'emulator' });
  const launches = [{ name: 'bulk', blocks: 100_000, durationMs: 0.02 }];
  return await runScenario(device, { launches }, { repeats: 1 });
}

const file = process.argv[2];
const report = file ? (JSON.parse(readFileSync(file, 'utf8')) as CoopReport) : await trace();
const html = renderCoop(report, 'html');

await using browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--disable-gpu'],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 1000 }, offline: true });
const start = performance.now();
await page.setContent(html);
await page.waitForSelector('#range:not(:empty)');
const openMs = performance.now() - start;

// Unlike the time between frames, the page's own CPU time does not grow when the host is busy.
const session = await page.context().newCDPSession(page);
await session.send('Performance.enable', { timeDomain: 'threadTicks' });
const cpuMs = async (): Promise<number> =>
  1000 *
  (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
const cpuBeforeMs = await cpuMs();

// A turn of the wheel in every frame: 40 in and 40 out, twice.
const frames = await page.evaluate(async () => {
  const times: number[] = [];
  for (let turn = 0, last = performance.now(); turn < 160; turn++) {
    const wheel = { deltaY: turn % 80 < 40 ? -30 : 30, clientX: 600, clientY: 500 };
    document.querySelector('#timeline')!.dispatchEvent(new WheelEvent('wheel', wheel));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - last);
    last += times.at(-1)!;
  }
  return times;
});

const claims: [string, number, number][] = [
  ['open', openMs, TARGET.openMs],
  ['CPU time for a frame, mean', ((await cpuMs()) - cpuBeforeMs) / frames.length, TARGET.frameMs],
  ['a frame while zooming, median', median(frames), TARGET.frameMs],
  ['a frame while zooming, 90th percentile', quantile(frames, 0.9), TARGET.frameMs],
];
if (claims.some(([, ms, target]) => ms > target)) process.exitCode = 1;
const rows = claims.map(([name, ms, target]) => [name, ms, target, ms <= target ? 'met' : 'missed']);
console.log(`${await page.textContent('h2')}\n${renderTable({ columns: ['', 'ms', 'Target', ''], rows })}`);
