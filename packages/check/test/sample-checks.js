import { spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { defineCheck } from '@gpu/check';

const pass = (summary) => ({ status: 'pass', summary: String(summary) });
const sample = (id, measure, rest) =>
  defineCheck({ id, title: id, module: import.meta.url, measure, judge: pass, ...rest });
const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120_000);

export const samples = [
  sample('sample.pid', async () => process.pid),
  sample('sample.setting', async ({ device, options, scale, progress }) => {
    progress('halfway');
    console.log('a word from the check');
    return `${device.info.index} ${options.word} ${scale}`;
  }),
  sample('sample.skips', block, { skip: ({ info }) => `not on ${info.arch}` }),
  sample('sample.fails', async () => 3, {
    judge: (n) => ({ status: 'fail', summary: 'wrong', expected: '4', seen: `${n}`, advice: 'Count again.' }),
  }),
  sample('sample.throws', ({ device }) => device.alloc(2 ** 45)),
  sample('sample.crashes', async () => {
    console.error('last words');
    process.kill(process.pid, 'SIGKILL');
  }),
  sample('sample.no-verdict', async () => 0, { judge: () => ({ status: 'great' }) }),
  sample('sample.faults', async ({ device }) => {
    const module = await device.compile('extern "C" __global__ void k(int* p) { *p = 1; }');
    module.kernel('k', ['ptr']).launch({ grid: 1, block: 1 }, null);
  }),
  sample('sample.last', async ({ device }) => (await (await device.upload(Uint8Array.of(7))).read())[0]),
];

/** It blocks its event loop, as a call that is stuck in a driver does, after it has started a child. */
export const stuck = sample(
  'stuck',
  async ({ progress }) => {
    progress(`${process.pid} ${spawn('sleep', ['20'], { stdio: 'ignore' }).pid}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
    block();
  },
  { timeoutMs: 5000 },
);

const giving = (id, fields, rest) =>
  sample(`careless.${id}`, async () => 0, { judge: () => ({ ...pass('ran'), ...fields }), ...rest });

export const careless = [
  giving('renames', { id: 'other', device: 7 }),
  giving('no-reason', {}, { skip: () => false }),
  giving('async-skip', {}, { skip: async () => undefined }),
  giving('unexplained', { status: 'fail' }),
  giving('evidence', { evidence: 'text' }),
  giving('kind', { measurements: { a: { value: 1, kind: 'speed' } } }),
  giving('plot', { evidence: [{ title: 'p', plot: { series: [] } }] }),
];

const short = { status: 'fail', summary: 'too few', expected: '4', seen: '3', advice: 'Replace it.' };
const failing = (id, data, assumesAllUnits) =>
  sample(`units.${id}`, async () => data, { judge: () => short, assumesAllUnits });
const unlessWrongData = ({ wrongWords }) => wrongWords === 0;

/** These open the device and launch nothing, so they run on the mock CUDA driver. */
export const counting = [
  failing('count', {}, true),
  failing('absent-blocks', { wrongWords: 0 }, unlessWrongData),
  failing('wrong-data', { wrongWords: 1 }, unlessWrongData),
  failing('other', {}),
];

export const levelled = ['passive', undefined, 'full', 'burn'].map((level) =>
  sample(`level.${level}`, async ({ devices }) => devices.length, { level }),
);

export const nosy = sample('nosy', async ({ device }) => device.info.name, { level: 'passive' });

export const timed = sample('timed', async ({ options, timeoutMs }) => `${options.durationMs} ${timeoutMs}`, {
  level: 'burn',
  durationMs: 7000,
});

export const together = sample(
  'together',
  async ({ devices, options }) => {
    if (options.crash) process.kill(process.pid, 'SIGKILL');
    return devices.map(({ info }) => info.index);
  },
  {
    level: 'full',
    scope: 'node',
    skip: ({ info }) => info.index === 1 && 'not this one',
    judge(indexes, { info }) {
      if (info.index === 2) throw new Error('this one broke');
      return { ...pass(`${info.index} among ${indexes}`), suspectUnits: [info.index] };
    },
  },
);

/** `options.speeds` has a figure for each device. One that ends in `?` is inconclusive, and `~` is noisy. A `/` is followed by its peak. */
export const raced = sample('raced', async ({ options, info }) => options.speeds.split(' ')[info.index], {
  level: 'full',
  siblingFloors: { speed: 0.8 },
  judge: (text) => ({
    ...(text.endsWith('?') ? { ...short, status: 'inconclusive' } : pass('ran')),
    measurements: {
      speed: {
        value: parseFloat(text),
        spread: text.endsWith('~') ? 20 : 1,
        kind: 'performance',
        better: 'higher',
      },
      ...(text.includes('/') && { speedOfPeak: (100 * parseFloat(text)) / text.split('/')[1] }),
    },
  }),
});

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Its summary is when it began and ended. It hangs or crashes on the devices that the options name. */
const spanning = (id, rest) =>
  sample(
    `span.${id}`,
    async ({ info, options, devices, partOfNode, progress }) => {
      const began = Date.now();
      progress('begun');
      if (options[`hang ${id}`] === info.index) block();
      if (options[`crash ${id}`] === info.index) process.kill(process.pid, 'SIGKILL');
      await sleep(options.spanMs ?? 0);
      return JSON.stringify({ began, ended: Date.now(), among: devices.length, partOfNode });
    },
    rest,
  );

export const spans = [
  spanning('beside', { sideBySide: true }),
  spanning('alone'),
  spanning('node', { scope: 'node' }),
];

/** It is inconclusive the first time that it runs on device 0, which it notes in the file `options.flag`. */
export const touchy = sample(
  'touchy',
  async ({ info, options }) => {
    const disturbed = info.index === 0 && !existsSync(options.flag);
    if (disturbed) writeFileSync(options.flag, '');
    return disturbed;
  },
  {
    sideBySide: true,
    judge: (disturbed) => (disturbed ? { ...short, status: 'inconclusive' } : pass('ran')),
  },
);
