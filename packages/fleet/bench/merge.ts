/** Merges 2,000 eight-GPU reports with `gpu fleet merge`, with and without a spec, beside only reading and parsing the same files. */
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatDuration, formatSize } from '@gpu/core';
import { renderJson, renderTable, type Report, type Result } from '@gpu/report';
import { renderSpec, specOf } from '@gpu/report/spec';
import { gpu, gpuBin, startNode } from '../../../tools/testing/cli.js';

const NODES = 2000;
const DEVICES = 8;
const TARGET = { ms: 10_000, bytes: 1024 ** 3 };
const ODD_NODE = 'gpu1234';

/** Every speed becomes a made-up one with a little noise, and a slow GPU's is three times worse. */
function withSpeeds(result: Result, slow: boolean): Result['measurements'] {
  const entries = Object.entries(result.measurements).map(([name, measurement]) => {
    if (typeof measurement !== 'object' || measurement.kind !== 'performance') return [name, measurement];
    const factor = slow ? (measurement.better === 'higher' ? 1 / 3 : 3) : 1;
    return [name, { ...measurement, value: 100 * factor * (0.99 + Math.random() / 50), spread: 0.5 }];
  });
  return Object.fromEntries(entries) as Result['measurements'];
}

/** A node's report has the size and shape of a whole run of `gpu check`, evidence included. */
function nodeReport(template: Report, name: string): Report {
  const devices = Array.from({ length: DEVICES }, (_, index) => ({
    ...template.devices[0]!,
    index,
    uuid: `GPU-${name}-${index}`,
    emulated: false,
  }));
  const results = devices.flatMap(({ index }) =>
    template.results.map((result) => ({
      ...result,
      device: index,
      measurements: withSpeeds(result, name === ODD_NODE && index === 5),
    })),
  );
  return { ...template, host: { name }, devices, results };
}

async function measure(args: string[]): Promise<{ ms: number; bytes: number; stdout: string }> {
  const peak = `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;
  const start = performance.now();
  const { stdout, stderr } = await startNode(['--import', `data:text/javascript,${peak}`, ...args]).finished;
  return { ms: performance.now() - start, bytes: 1024 * Number(/peak (\d+)/.exec(stderr)?.[1]), stdout };
}

const folder = await mkdtemp(join(tmpdir(), 'fleet-bench-'));
try {
  const { stdout } = await gpu(['check', '--backend', 'emulator', '--format', 'json']);
  const template = JSON.parse(stdout) as Report;
  for (let node = 1; node <= NODES; node++) {
    await writeFile(join(folder, `gpu${node}.json`), renderJson(nodeReport(template, `gpu${node}`)));
  }
  const parseAll = `for (const file of fs.readdirSync(process.argv[1])) JSON.parse(fs.readFileSync(path.join(process.argv[1], file), 'utf8'))`;
  const parse = await measure(['-e', parseAll, folder]);
  const merge = (...flags: string[]): ReturnType<typeof measure> =>
    measure([gpuBin, 'fleet', 'merge', folder, '--format', 'html', ...flags]);
  const plain = await merge();
  const kind = {
    ...specOf([nodeReport(template, 'good')]),
    schemaVersion: undefined,
    hosts: `gpu[1-${NODES}]`,
  };
  const spec = join(folder, '.spec.yaml');
  await writeFile(spec, renderSpec({ maxAge: '1d', kinds: [kind] }));
  const merges = [plain, await merge('--spec', spec)];
  const found = merges.map(({ stdout }) => stdout.includes(`<dt>not healthy</dt><dd>${ODD_NODE}</dd>`));

  const { size } = await stat(join(folder, 'gpu1.json'));
  console.log(
    `${NODES} reports of ${DEVICES} GPUs and ${template.results.length} checks, ${formatSize(size)} each\n`,
  );
  const rows = [
    ['time', ...[...merges, parse, TARGET].map(({ ms }) => formatDuration(ms))],
    ['peak memory', ...[...merges, parse, TARGET].map(({ bytes }) => formatSize(bytes))],
    ['size of the page', ...merges.map(({ stdout }) => formatSize(Buffer.byteLength(stdout)))],
    ['names the slow GPU, and no other', ...found, null, true],
  ];
  console.log(
    renderTable({ columns: ['', 'gpu fleet merge', 'with --spec', 'JSON.parse alone', 'target'], rows }),
  );
  const within = merges.every(({ ms, bytes }) => ms < TARGET.ms && bytes < TARGET.bytes);
  if (!within || found.includes(false)) process.exitCode = 1;
} finally {
  await rm(folder, { recursive: true });
}
