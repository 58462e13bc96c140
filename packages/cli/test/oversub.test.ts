import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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

  it('exits 1 on wrong data, with a report that gpu report reads', async () => {
    const path = join(folder, 'run.json');
    const fault = { GPU_SDK_EMULATOR_FAULT: 'swap-pages' };
    expect((await oversub(`--strategy managed --size 4MiB ${small} --output ${path}`, fault)).status).toBe(1);
    expect((await gpu(['report', path])).stdout).toContain(
      'Worker 0 had 2048 wrong words, the first at byte 2097152.',
    );
  });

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
    ['--access random', /no random access/],
    ['--workers 2 sweep', /give --workers after 'sweep'/],
    ['swep', /too many arguments|unknown command/],
    ['sweep --strategies paged', /one of staged, zero-copy, managed/],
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

  it('exits 1 when a point has wrong data', async () => {
    const { status, stdout } = await oversub(`sweep ${small} --strategies staged --ratios 2`, {
      GPU_SDK_EMULATOR_FAULT: 'lost-copy',
    });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/fail +Worker 0 had/)]);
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
