import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { gpu, gpuBin, startNode } from '../../../tools/testing/cli.js';
import { isRunning } from '../../../tools/testing/processes.js';

const folder = mkdtempSync(join(tmpdir(), 'oversub-'));
afterAll(() => rmSync(folder, { recursive: true }));
const oversub = (line: string, env?) => gpu(['oversub', ...line.split(' ')], { env });
const small = '--budget 2MiB --passes 2';

describe('gpu oversub', () => {
  it('verifies more than the device has, and says what that cost', async () => {
    const { status, stdout, stderr } = await oversub('--passes 2');
    expect(status).toBe(0);
    expect(stderr).toMatch(/staged: pass 1 of 2[^]*staged: verifying, 17.6 MiB, [\d.]+ GB\/s/);
    expect(stdout).toMatch(/overflow .* GB\/s each way, .*% of the ceiling/);
    expect(stdout).toMatch(/peak on the device +15 MiB of the 16 MiB/);
    expect(stdout).toContain('17.6 MiB, 1.1 × device memory, came through intact. (emulated');
  });

  it('exits 1 on wrong data, and says so first, as gpu report does', async () => {
    const path = join(folder, 'run.json');
    const fault = { GPU_SDK_EMULATOR_FAULT: 'swap-pages' };
    const wrong = 'FAIL: wrong data. Worker 0 had 2048 wrong words, the first at byte 2097152.';
    const { status, stderr } = await oversub(
      `--strategy managed --size 4MiB ${small} --output ${path}`,
      fault,
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining(wrong)]);
    expect(JSON.parse(readFileSync(path, 'utf8')).kind).toBe('oversub-run');
    expect((await gpu(['report', path])).stdout.split('\n')[1]).toContain(wrong);
  });

  it('gives its warnings before the passes start', async () => {
    const { stderr } = await oversub(`${small} --workers 2`);
    expect(stderr).toMatch(/^warning: Each worker has a device of its own[^]*pass 1 of 2/);
  });

  it.each(['--ratio 1.3', 'sweep --ratios 2'])(
    'stores the plan of %s as gpu report shows it',
    async (line) => {
      const path = join(folder, 'plan.json');
      await oversub(`${line} --dry-run --output ${path}`);
      expect(JSON.parse(readFileSync(path, 'utf8')).kind).toBe('oversub-plan');
      expect((await gpu(['report', path])).stdout).toMatch(/^Plan of a [^]* is safe\n +It fills /);
    },
  );

  it('plans without allocating the working set', async () => {
    const { status, stdout } = await oversub(
      '--size 40MiB --budget 8MiB --workers 2 --dry-run --format json',
      {
        GPU_SDK_EMULATOR_FAULT: 'fail-allocation',
      },
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout).plan).toMatchObject({ deviceBytes: 8 * 2 ** 20, pinnedBytes: 34 * 2 ** 20 });
  });

  it.each([
    ['--size 900TiB', /This needs 900 TiB of host memory .* may take only/],
    ['--size 1GiB --ratio 2', /cannot be used with/],
    ['--size much', /size must be/],
    ['--dry-run --format junit', /oversub-plan has no verdict/],
    ['--access random', /no random access/],
    ['--workers 2 sweep', /give --workers after 'sweep'/],
    ['swep', /too many arguments|unknown command/],
    ['sweep --strategies paged', /choices are staged, zero-copy, managed/],
    ['sweep --ratios 2 --host-limit 1MiB', /may take only 1 MiB/],
  ])('exits 2 for %s', async (line, message) => {
    expect(await oversub(line)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  it('exits 3 with no such device', async () => {
    expect(await oversub('--device 9')).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('no device 9'),
    });
  });

  it.each(['SIGINT', 'SIGKILL'] as const)('leaves no worker after %s', async (signal) => {
    const { child, finished } = startNode([gpuBin, ...`oversub ${small} --workers 3`.split(' ')], {
      env: { GPU_SDK_EMULATOR_FAULT: 'hang' },
    });
    const parentOf = (pid: string) => {
      try {
        return Number(/^PPid:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
      } catch {
        return 0;
      }
    };
    const children = () =>
      readdirSync('/proc')
        .filter((pid) => parentOf(pid) === child.pid)
        .map(Number);
    await vi.waitUntil(() => children().length === 3, { timeout: 50_000, interval: 100 });
    const workers = children();
    child.kill(signal);
    const { status, stdout } = await finished;
    await expect.poll(() => workers.filter(isRunning), { timeout: 20_000 }).toEqual([]);
    if (signal === 'SIGINT') expect([status, stdout]).toEqual([130, expect.stringContaining('interrupted')]);
  });
});

describe('gpu oversub sweep', () => {
  it('stores a sweep that renders as a table, CSV and a plot, with the best strategy named', async () => {
    const path = join(folder, 'sweep.json');
    const line = `sweep ${small} --strategies staged,zero-copy --ratios 0.5,2 --output ${path}`;
    expect((await oversub(line)).status).toBe(0);
    const as = async (format: string) => (await gpu(['report', path, '--format', format])).stdout;
    expect(await as('text')).toMatch(/At 0.5 ×, .*\n.*At 2 ×, .*\n.*The link's ceiling for pinned copies is/);
    expect((await as('csv')).trim().split('\n')).toHaveLength(5);
    expect(await as('html')).toMatch(/<svg[^]*link ceiling, each way/);
  });

  it('exits 1 when a point has wrong data, and says so first', async () => {
    const { status, stdout } = await oversub(`sweep ${small} --strategies staged --ratios 2`, {
      GPU_SDK_EMULATOR_FAULT: 'lost-copy',
    });
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/Wrong data\n +staged, .* = 2: Worker 0 had/),
    ]);
    expect(stdout.split('\n')[1]).toMatch(/^FAIL: wrong data at 1 of 1 point/);
  });

  it('plans every point, with a second managed curve for hints', async () => {
    const { stdout } = await oversub('sweep --ratios 2 --prefetch --dry-run --format csv');
    const strategies = stdout
      .trim()
      .split('\n')
      .map((row) => row.split(',')[1]);
    expect(strategies).toEqual(['Strategy', 'staged', 'zero-copy', 'managed', 'managed + prefetch']);
  });
});

describe('gpu report, on the files of release 0.1.0', () => {
  const stored = (name: string) =>
    fileURLToPath(new URL(`../../../tools/test/released/stored/${name}.json`, import.meta.url));
  const read = (name: string) => JSON.parse(readFileSync(stored(name), 'utf8'));
  const report = (document: object, format = 'text') => {
    const path = join(folder, 'stored.json');
    writeFileSync(path, JSON.stringify(document));
    return gpu(['report', path, '--format', format]);
  };

  it.each(['text', 'markdown', 'html'])("shows the H100 run's speeds and its plan as %s", async (format) => {
    const { stdout } = await report(read('h100-oversub-run'), format);
    const shown = [
      '62.69',
      '580.178.04',
      '94.7% of the ceiling',
      '4 staging slots',
      'It fills 1 GiB of the 78.66 GiB',
    ];
    for (const text of shown) expect(stdout).toContain(text);
  });

  it.each([
    ['oversub-plan', /^Plan of a run[^]*4 staging slots[^]*It fills/],
    ['oversub-sweep-plan', /^Plan of a sweep[^]*1\.3 +zero-copy[^]*It fills/],
  ])('shows %s', async (name, text) => {
    expect((await report(read(name))).stdout).toMatch(text);
  });

  it('names what a damaged plan or run lacks', async () => {
    const [plan, run] = [read('oversub-plan'), read('h100-oversub-run')];
    delete plan.plan.survey;
    expect(await report(plan)).toMatchObject({ status: 2, stderr: expect.stringMatching(/plan\.survey/) });
    expect(await report({ ...run, results: [] })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/number of results/),
    });
  });
});
