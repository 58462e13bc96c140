/**
 * The branches that only a real GPU takes, on data from one.
 *
 * RECORDED on an H100 with release 0.1.0, in a staged run: the device, its free memory, the size of a context, the
 * host's memory, the plan, the passes' times, and how much more device memory was taken than was allocated.
 *
 * CONSTRUCTED from those: every figure about managed memory, which has never run on a real GPU, and every mode,
 * failure and AMD device. They show how such data would be judged, and not what a GPU does.
 */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { managedCheck, managedWorkload } from '../src/checks/managed.js';
import { CHECK_ROUNDS, measureIfItFits } from '../src/checks/measured.js';
import { makePlan } from '../src/plan/plan.js';
import { freeDeviceBytes } from '../src/plan/survey.js';
import { judgeRun } from '../src/run/judge.js';
import { noObservations } from '../src/run/observations.js';
import { runRounds } from '../src/run/rounds.js';
import { throughputOf } from '../src/run/throughput.js';
import { resolveWorkload } from '../src/workload.js';
import { amd, GiB, MiB } from './machine.js';

const recorded = JSON.parse(
  readFileSync(new URL('../../../tools/test/released/stored/h100-oversub-run.json', import.meta.url), 'utf8'),
);
const { freeBeforeBytes, takenBytes } = recorded.observed.peak;
/** What the runtime took by itself: 2 MiB. */
const driftBytes = takenBytes - recorded.plan.deviceBytes;

/** The recorded machine without the ban on managed memory that it ran under, and with the changes. */
function h100({ info = {}, ...rest } = {}) {
  const { survey } = recorded.plan;
  const capabilities = { ...survey.info.capabilities, managedForbidden: false };
  return { ...survey, info: { ...survey.info, capabilities, ...info }, ...rest };
}

const BUSY = { freeDeviceBytes: 70 * GiB };
const managed = (options) => resolveWorkload({ strategy: 'managed', allowManaged: true, ...options });
const checkWorkload = managed(managedWorkload(recorded.plan.survey.info.memoryBytes, 1));

describe('the recorded run', () => {
  it('gets the plan, the verdict and the speeds that it had', () => {
    const plan = makePlan(resolveWorkload({ size: '2GiB', budget: '1GiB' }), recorded.plan.survey);
    expect(plan).toEqual(recorded.plan);
    const { status, measurements } = judgeRun(plan, recorded.observed);
    expect(status).toBe('pass');
    expect(recorded.results[0].measurements).toMatchObject(measurements);
    expect(throughputOf(plan, recorded.observed.passMs, recorded.link)).toEqual(recorded.throughput);
  });

  it('could not have used managed memory, since it ran under the ban', () => {
    expect(() => makePlan(checkWorkload, recorded.plan.survey)).toThrow(/GPU_SDK_FORBID_MANAGED/);
  });
});

describe('oversub.managed, with constructed paging', () => {
  /** Takes stand-ins for the workers through the check. Each sees one device, of which `share` comes to be taken. */
  async function check(share: number, changes?, steps = (_worker: number) => ({})) {
    const data = await measureIfItFits(checkWorkload, h100(changes), (plan, seen) => {
      const contextsBytes = (plan.workload.workers - 1) * plan.survey.context.deviceBytes;
      const before = plan.survey.freeDeviceBytes - contextsBytes;
      let free = before;
      const workers = Array.from({ length: plan.workload.workers }, (_, worker) => ({
        freeBytes: async () => free,
        allocate: async () => {},
        fill: async () => {},
        pass: async () => {
          free = Math.max(0, (1 - share) * before - driftBytes);
          return { startMs: worker, endMs: 1000 + worker, deviceMs: 1000 };
        },
        verify: async () => ({ hostWords: GiB / 4 }),
        ...steps(worker),
      }));
      const stepsOfWorkers = workers.map((worker) => (name: string) => worker[name]());
      return runRounds(stepsOfWorkers, plan, CHECK_ROUNDS, seen).catch(({ message }) => {
        seen.failure = {
          worker: 1,
          kind: 'error',
          code: 'device-unavailable',
          phase: seen.phase,
          detail: message,
        };
      });
    });
    return managedCheck.judge(data);
  }

  it('passes 90 workers that fill the device', async () => {
    expect(await check(0.95)).toMatchObject({ status: 'pass', measurements: { workers: { value: 90 } } });
  });

  it('counts what the workers took once, and not once for each', async () => {
    const roomBytes = 84_465_090_560 - 89 * 552_402_944;
    const { status, measurements } = await check(0.02);
    expect(measurements.peakOnDevice.value).toBeCloseTo(0.02 * roomBytes + 2 * MiB, 0);
    expect(status).not.toBe('pass');
  });

  it.each([
    [0, {}, /stayed on the host \(this expectation has not been measured on sm_90/, /sm_90/],
    [0.5, {}, /did not fill \(this expectation has not been measured on sm_90/, /sm_90/],
    [0, { info: { modes: { mig: '7g.80gb' } } }, /not been measured/, /MIG 7g.80gb/],
    [0, { info: { ...amd('gfx942:xnack+').info, modes: { computePartition: 'CPX' } } }, /gfx942/, /CPX/],
  ])(
    'only warns where a share of %d fills on %j, and asks for the report',
    async (share, changes, summary, named) => {
      const verdict = await check(share, changes);
      expect(verdict).toMatchObject({ status: 'warn', summary: expect.stringMatching(summary) });
      expect(verdict.advice).toMatch(/gpu check --output/);
      expect(verdict.advice).toMatch(named);
      expect(Object.fromEntries(verdict.evidence[0].table.rows)).toMatchObject({
        workers: 90,
        'free on the device before': '32.88 GiB',
        'the first passes': expect.stringMatching(/^1.09 s, /),
      });
    },
  );

  it.each([
    [amd('gfx1100'), 'warn', /gfx1100 has no XNACK/],
    [BUSY, 'inconclusive', /idle device/],
    [{ info: { arch: 'emu1' } }, 'fail', /claims to page/],
  ])('judges data that stayed on the host of %j as %s', async (changes, status, advice) => {
    expect(await check(0, changes)).toMatchObject({ status, advice: expect.stringMatching(advice) });
  });

  it.each([
    [{ freeDeviceBytes: 10 * GiB }, 'inconclusive', /the GPU is busy: 69.18 GiB/],
    [{ host: { bytes: 64 * GiB, source: 'MemAvailable' } }, 'skip', /no room.*host memory/],
  ])('does not blame a machine with no room: %j', async (changes, status, summary) => {
    expect(await check(1, changes)).toMatchObject({ status, summary: expect.stringMatching(summary) });
  });

  it("fails wrong data on a busy GPU under MPS, although another worker's failure came after it", async () => {
    const damage = { badWords: 1, firstBadOffset: 8, due: 1, seen: 2, foundBy: 'device' };
    const verify = (worker) => async () => {
      if (worker !== 1) return { hostWords: 0, damage: worker === 7 ? damage : undefined };
      await new Promise(setImmediate);
      throw new Error('It is gone.');
    };
    const changes = { ...BUSY, info: { modes: { mps: true } } };
    expect(await check(0, changes, (worker) => ({ verify: verify(worker) }))).toMatchObject({
      status: 'fail',
      summary: 'worker 7 had 1 wrong word, the first at byte 8',
    });
  });

  it("does not take the runtime's own 2 MiB for a full device", () => {
    const peak = { freeBeforeBytes: driftBytes, takenBytes: driftBytes, hostBytes: 0 };
    const judge = (info) =>
      judgeRun(makePlan(managed({ budget: driftBytes }), h100({ info })), { ...noObservations(), peak })
        .status;
    expect([judge({}), judge({ exactFreeMemory: true })]).toEqual(['inconclusive', 'pass']);
  });
});

describe('a constructed failure of a worker', () => {
  const MPS = { info: { modes: { mps: true } } };
  const WATCHDOG = { info: { modes: { watchdog: true } } };
  const unavailable = { kind: 'error', phase: 'starting', code: 'device-unavailable' };

  it.each([
    ['staged', { kind: 'allocation' }, {}, 'fail', /^worker 1 failed to allocate/],
    ['staged', { kind: 'allocation' }, BUSY, 'inconclusive', /^the GPU is busy/],
    ['staged', { kind: 'allocation' }, MPS, 'inconclusive', /^MPS limits/],
    ['staged', unavailable, MPS, 'inconclusive', /^MPS limits/],
    ['staged', unavailable, {}, 'inconclusive', /^the GPU is busy/],
    ['staged', { kind: 'crashed' }, MPS, 'fail', /^worker 1 crashed/],
    ['staged', { kind: 'error', driverStatus: 702 }, WATCHDOG, 'inconclusive', /watchdog ended a kernel/],
    ['staged', { kind: 'error', driverStatus: 700 }, WATCHDOG, 'fail', /^worker 1 failed/],
    ['staged', { kind: 'hung' }, {}, 'fail', /^worker 1 hung/],
    ['managed', { kind: 'hung' }, {}, 'inconclusive', /^paging on sm_90 may only be slow: worker 1 hung/],
    ['managed', { kind: 'hung', phase: 'ending' }, {}, 'fail', /^worker 1 hung/],
    ['managed', { kind: 'hung' }, { info: { arch: 'emu1' } }, 'fail', /^worker 1 hung/],
  ])('in %s, %j on %j is %s', (strategy, how, changes, status, summary) => {
    const failure = { worker: 1, phase: 'running passes', detail: 'It went wrong.', ...how };
    const plan = makePlan(managed({ strategy, workers: 2 }), h100(changes));
    expect(judgeRun(plan, { ...noObservations(), failure })).toMatchObject({
      status,
      summary: expect.stringMatching(summary),
    });
  });
});

describe('the free memory of a constructed AMD GPU', () => {
  function freeWith(total: number | undefined, changes = {}) {
    const root = mkdtempSync(join(tmpdir(), 'amdgpu-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const folder = join(root, 'sys/bus/pci/devices/0000:c1:00.0');
    mkdirSync(folder, { recursive: true });
    if (total) writeFileSync(join(folder, 'mem_info_vram_total'), `${total}\n`);
    writeFileSync(join(folder, 'mem_info_vram_used'), `${70 * GiB}\n`);
    const { info } = h100({ info: { vendor: 'amd', pciBusId: '0000:C1:00.0', ...changes } });
    return freeDeviceBytes({ info, memoryInfo: () => ({ freeBytes: freeBeforeBytes }) }, root);
  }

  it("is amdgpu's figure, which counts managed pages", () => {
    expect(freeWith(80 * GiB)).toBe(10 * GiB);
  });

  it.each([
    ['a partition of a larger card', 320 * GiB, {}],
    ["a device in the host's memory", 80 * GiB, { memoryFromHost: true }],
    ['a container without those files', undefined, {}],
  ])("is the runtime's figure for %s", (_, total, changes) => {
    expect(freeWith(total, changes)).toBe(freeBeforeBytes);
  });
});
