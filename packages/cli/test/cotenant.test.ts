import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { gpu, gpuBin, startNode } from '../../../tools/testing/cli.js';
import { isRunning } from '../../../tools/testing/processes.js';
import { buildMockDriver } from './mock-driver.js';

let folder, log;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'cotenant-test-'));
  mkdirSync(join(folder, 'tmp'));
  log = join(folder, 'the log');
});
afterEach(() => rmSync(folder, { recursive: true, force: true }));

function start(args, env = {}) {
  const own = { TMPDIR: join(folder, 'tmp'), ...env };
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  return startNode([gpuBin, 'cotenant', ...args], { env: own, cwd });
}
const run = (args, env?) => start(args, env).finished;
const held = (...args) => ['--cus', '2', '--log', log, ...args];
const until = (condition) => vi.waitUntil(condition, { timeout: 40_000, interval: 20 });
const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

function script(name, body) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return join(folder, name);
}

/** Opens the GPU, keeps it for long enough to be seen, and then runs `code`. */
const usingGpu = (code = '') => [
  process.execPath,
  '--input-type=module',
  '-e',
  `await (await import('@gpu/hip-native')).openDevice(); await new Promise((go) => setTimeout(go, 700));
   const free = Number(process.env.GPU_SDK_FREE_UNITS); ${code}`,
];
const NO_GPU = { GPU_SDK_BACKEND: 'hip', GPU_SDK_HIP_LIBRARY: '/nowhere' };

describe('gpu cotenant', () => {
  it("runs a command with no shell, once READY is logged, with hipblaslt-cotenant's lines and its status", async () => {
    const program = script('program', 'cat "$1"; echo "$2|$GPU_SDK_FREE_UNITS|$HIP_VISIBLE_DEVICES"; exit 7');
    writeFileSync(log, 'READY from an earlier run\n');
    const { status, stdout } = await run(
      held('--arch', 'gfx942', '--device', '0', '--', program, log, '$HOME; --cus *'),
    );
    expect(status).toBe(7);
    expect(stdout.split('\n')).toEqual([
      `launching cotenant on 2 CUs (log: ${log})`,
      `running: ${program} ${log} $HOME; --cus *`,
      expect.stringMatching(/^READY: process \d+ holds units \d+[-, ]+\d+$/),
      '$HOME; --cus *|6|0',
      '',
    ]);
    expect(readdirSync(join(folder, 'tmp'))).toEqual([]);
  });

  it('runs the command alone at 0, with no GPU', async () => {
    expect(
      await run(['--cus', '0', '--device', '3', 'sh', '-c', 'echo $CUDA_VISIBLE_DEVICES; kill $$'], NO_GPU),
    ).toMatchObject({
      status: 143,
      stdout: 'running uncontended (no cotenant): sh -c echo $CUDA_VISIBLE_DEVICES; kill $$\n3\n',
      stderr: '',
    });
  });

  it('takes a program named sweep after --', async () => {
    script('sweep', 'echo mine');
    expect((await run(['--cus', '0', '--', 'sweep'], { PATH: folder })).stdout).toContain('mine');
  });

  it('gives its evidence on stderr, and as JSON alone on stdout', async () => {
    const { stdout, stderr } = await run([
      '--ids',
      '1,16',
      '--log',
      log,
      '--format',
      'json',
      '--',
      ...usingGpu('console.log(free)'),
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      schemaVersion: 1,
      status: 0,
      contended: true,
      device: { emulated: true, units: 8 },
      contention: {
        method: 'separate-process',
        units: [1, 16],
        heldShare: 1,
        keepsOutKernelsWithoutShared: false,
      },
    });
    expect(stderr).toMatch(
      /^6\ncotenant: held 2 of 8 units \(ids 1, 16\) for 100% of the run.*\n.*not kept out.*\n.*emulated/m,
    );
  });

  it('does not pass off a program that never touched the GPU as contended', async () => {
    const output = join(folder, 'run.json');
    const { stderr } = await run(held('--output', output, '--', 'true'));
    expect(stderr).toContain('WARNING: The program never touched the GPU');
    expect(JSON.parse(read(output))).toMatchObject({
      contended: false,
      contention: { verdict: 'gpu-unused' },
    });
  });

  it('takes every unit only above an occupancy of one', async () => {
    const { stdout } = await run([
      '--cus',
      '8',
      '--max-occupancy',
      '3',
      '--log',
      log,
      '--format',
      'json',
      '--',
      'true',
    ]);
    expect(JSON.parse(stdout).contention).toMatchObject({ requested: 8, sharedBytes: 21_760 });
  });

  it('pauses for --grace between READY and the command', async () => {
    const age = `console.log(Date.now() - require('fs').statSync(process.argv[1]).mtimeMs)`;
    const { stdout } = await run(held('--grace', '1', '--', process.execPath, '-e', age, log));
    expect(Number(stdout.trim().split('\n').at(-1))).toBeGreaterThan(950);
  });

  it.each([
    [['--cus', '8', '--', 'true'], {}, 'from 1 to 7, where 8 are free on Emulated GPU'],
    [['--cus', '2', '--', 'true'], { GPU_SDK_EMULATOR_FAULT: 'share-held-units' }, 'keeps nothing out'],
    [['--cus', '1', '--', 'true'], NO_GPU, 'No usable GPU'],
    [['--cus', '1', '--', 'no-such-program'], {}, 'command not found: no-such-program'],
    [['--cus', '1', '--binary', 'no-such-holder', '--', 'true'], {}, 'holder not found'],
    [['--cus', '1', '--binary', 'false', '--', 'true'], {}, 'ended with status 1'],
    [['--cus', '99', '--binary', 'sleep', '--wait', '0.2', '--', 'true'], NO_GPU, 'not resident after'],
    [['--cus', '1', '--timeout', '0.2', '--', 'sleep', '99'], {}, 'was ended after'],
    [['--cus', '1', '--log', '/nowhere/log', '--', 'true'], {}, '/nowhere/log'],
  ])('exits 1 for %j', async (args, env, reason) => {
    const { status, stderr } = await run(['--log', log, ...args], env);
    expect(stderr).toMatch(new RegExp(`^ERROR: .*${reason}`, 'm'));
    expect(status).toBe(1);
  });

  it.each([
    '-- true',
    '--cus 0',
    '--cus -1 -- true',
    '--cus 1 --wait -1 -- true',
    '--cus 1 --max-occupancy 65 -- true',
    '--cus 1 --ids 0,1 -- true',
    '--cus 1 --max-occupancy 2 --placement packed -- true',
    'sweep -- true',
    '--load memory sweep --cus 1 -- true',
    'sweep --cus 1',
    'sweep --cus 8 -- true',
    'sweep --cus 1 --metric ( -- true',
  ])('exits 2 for %s', async (args) => {
    expect(await run(args.split(' '))).toMatchObject({ status: 2, stdout: '' });
  });

  it('refuses its separate holder on an AMD GPU in exclusive-process mode', async () => {
    const library = buildMockDriver('hip', folder);
    const env = {
      GPU_SDK_BACKEND: 'hip',
      GPU_SDK_HIP_LIBRARY: library,
      MOCK_DRIVER_LOG: join(folder, 'calls'),
      MOCK_ATTRIBUTE_6: '3',
    };
    expect(await run(held('--', 'echo', 'began'), env)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(
        'refused in exclusive-process mode: the holder and the program cannot both',
      ),
    });
  });

  it("runs someone else's holder with the count, waits for its word, and ends it", async () => {
    const holder = script(
      'holder',
      'printf "$$ $1 not ALREADY"; sleep 0.3; echo; printf REA; sleep 0.3; echo DY; exec sleep 99',
    );
    const { status, stdout } = await run(held('--binary', holder, '--', 'cat', log), NO_GPU);
    expect(status).toBe(0);
    expect(isRunning(Number(/^(\d+) 2 not ALREADY\nREADY$/m.exec(stdout)[1]))).toBe(false);
  });

  it("records no setting that someone else's holder never got", async () => {
    const holder = script('holder', 'echo READY; exec sleep 99');
    const { stdout } = await run(
      held('--binary', holder, '--max-occupancy', '4', '--format', 'json', '--', 'true'),
    );
    expect(JSON.parse(stdout).contention).toMatchObject({ method: 'binary', requested: 2 });
    expect(JSON.parse(stdout).contention).not.toHaveProperty('maxOccupancy');
  });

  it('holds with no command until it is ended', async () => {
    const { child, finished } = start(held());
    await new Promise((ready) => child.stderr.once('data', ready));
    child.kill('SIGTERM');
    expect(await finished).toMatchObject({ status: 130, stderr: read(log) });
    expect(isRunning(Number(/^READY: process (\d+)/.exec(read(log))[1]))).toBe(false);
  });
});

describe('gpu cotenant with no --log', () => {
  it.each([
    [
      'the cache folder',
      () => join(folder, 'new', 'home'),
      () => join(folder, 'new/home/.cache/gpu-sdk/cotenant.log'),
    ],
    [
      'the temporary folder, where no home can be made',
      () => '/proc/none',
      () => join(folder, 'tmp/gpu-cotenant-'),
    ],
  ])('logs in %s', async (_, home, path) => {
    const { status, stdout } = await run(['--cus', '2', '--', 'true'], { HOME: home(), XDG_CACHE_HOME: '' });
    expect(stdout).toContain(`(log: ${path()}`);
    expect(status).toBe(0);
  });
});

describe('gpu report', () => {
  it('shows all of a stored run, its warnings included', async () => {
    const output = join(folder, 'run.json');
    await run(['--cus', '8', '--max-occupancy', '3', '--log', log, '--output', output, '--', 'true']);
    expect(JSON.parse(read(output)).kind).toBe('cotenant-run');
    for (const format of ['text', 'markdown', 'html', 'csv']) {
      const { stdout } = await gpu(['report', output, '--format', format]);
      for (const part of ['never touched the GPU', 'may stall', 'gpu-unused', 'separate-process'])
        expect(stdout).toContain(part);
    }
  });

  it('shows a run that release 0.1.0 stored on an H100', async () => {
    const stored = fileURLToPath(
      new URL('../../../tools/test/released/stored/h100-cotenant-run.json', import.meta.url),
    );
    const { status, stdout } = await gpu(['report', stored]);
    expect(status).toBe(0);
    for (const part of [
      'python3 jaxmm.py',
      'H100',
      '124-131',
      '1157 of 1157 launches',
      'injected',
      '227 KiB',
    ])
      expect(stdout).toContain(part);
    expect(JSON.parse((await gpu(['report', stored, '--format', 'json'])).stdout)).toEqual(
      JSON.parse(read(stored)),
    );
  });
});

describe('gpu cotenant on several dies', () => {
  const MULTI_DIE = { GPU_SDK_EMULATOR_MODEL: 'multi-die' };
  const asJson = (...flags) => [...flags, '--log', log, '--format', 'json', '--'];

  it.each([
    [['--cus', '18'], 18, false],
    [['--cus', '3', '--placement', 'packed'], 3, false],
    [['--cus', '29'], 29, true],
    [['--cus', '19', '--placement', 'packed'], 19, true],
    [['--ids', '0,1,2'], 3, true],
  ])(
    'holds exactly what %j asks for, and says first if the program may stall',
    async (flags, count, mayStall) => {
      const { status, stdout, stderr } = await run([...asJson(...flags), 'true'], MULTI_DIE);
      const { units, warnings, moved, keepsOutKernelsWithoutShared } = JSON.parse(stdout).contention;
      expect([status, units.length, moved, keepsOutKernelsWithoutShared]).toEqual([0, count, false, false]);
      expect(warnings).toEqual(mayStall ? [expect.stringContaining('may stall')] : undefined);
      expect(/^WARNING: The program may stall[^]*^running: /m.test(stderr)).toBe(mayStall);
    },
  );

  it('still proves a hold that fills an engine', async () => {
    const env = { ...MULTI_DIE, GPU_SDK_EMULATOR_FAULT: 'share-held-units' };
    expect((await run([...asJson('--cus', '19'), 'true'], env)).stderr).toContain('keeps nothing out');
  });

  it("warns sooner for someone else's holder, which does not choose its units", async () => {
    const holder = script('holder', 'echo READY; exec sleep 99');
    const { stdout } = await run([...asJson('--cus', '13', '--binary', holder), 'true'], MULTI_DIE);
    expect(JSON.parse(stdout).contention.warnings).toEqual([expect.stringContaining('may stall')]);
  });

  /** Each process has an emulator of its own, so the program has the holder make the queue, and waits for that. */
  function movingTheHold() {
    const [preload, made] = [join(folder, 'queue.mjs'), join(folder, 'made')];
    writeFileSync(
      preload,
      `import { writeFileSync } from 'node:fs';
       if (process.argv[1]?.endsWith('holder.js')) process.on('SIGUSR2', async () => {
         const { openDevice } = await import('${new URL('../../hip-native/dist/index.js', import.meta.url)}');
         await (await openDevice()).synchronize();
         writeFileSync('${made}', '');
       });`,
    );
    const signal =
      'for p in $(cat /proc/$PPID/task/*/children); do grep -q holder.js /proc/$p/cmdline && kill -USR2 $p; done';
    const program = script(
      'program',
      `[ $GPU_SDK_HELD_UNITS = 0 ] || { ${signal}; until [ -e ${made} ]; do sleep 0.1; done; }; exec "$@"`,
    );
    return { command: [program, ...usingGpu()], env: { ...MULTI_DIE, NODE_OPTIONS: `--import ${preload}` } };
  }

  it('takes the label off a placement that a new queue undid', async () => {
    const { command, env } = movingTheHold();
    const { stdout, stderr } = await run([...asJson('--cus', '3', '--placement', 'spread'), ...command], env);
    expect(JSON.parse(stdout).contention).toMatchObject({
      moved: true,
      placement: 'hardware',
      lostPlacement: 'spread',
    });
    expect(stderr).toContain('WARNING: The placement (spread) was lost');
  });

  it("leaves such a run out of its placement's curve", async () => {
    const { command, env } = movingTheHold();
    const flags = ['--cus', '3', '--placement', 'spread', '--repeats', '1', '--format', 'json'];
    const { status, stdout } = await run(['sweep', ...flags, '--', ...command], env);
    const { series, evidence } = JSON.parse(stdout);
    expect([status, series[0].points[1]]).toMatchObject([4, { status: 'inconclusive', median: null }]);
    expect(evidence[0].table.rows[0][0]).toBe('moved by the driver, from spread');
  });

  it('names the points of a sweep that may stall before the first run, and stores that', async () => {
    const flags = ['--cus', '18,19', '--repeats', '1', '--format', 'json'];
    const { child, finished } = start(['sweep', ...flags, '--', 'sleep', '99'], MULTI_DIE);
    const said = await new Promise((heard) => child.stderr.once('data', heard));
    child.kill('SIGINT');
    const { stdout, stderr } = await finished;
    expect(String(said)).toMatch(/^warning: The program may stall: a hold on 19 units/);
    expect(stderr.match(/may stall/g)).toHaveLength(1);
    expect(JSON.parse(stdout).warnings).toContainEqual(expect.stringContaining('a hold on 19 units'));
  });
});

describe('ending', () => {
  /** A program with a child in a session of its own, and another with no environment, found only through its parent. */
  async function running(...flags) {
    const file = join(folder, 'pids');
    const body = `(setsid sleep 99 & echo $! >>"$1"); env -i sleep 99 & echo $! >>"$1"; echo $$ >>"$1"; wait`;
    const launcher = start(held(...flags, '--', script('program', body), file));
    await until(() => read(file).split('\n').length > 3);
    const pids = read(file).trim().split('\n').map(Number);
    const holder = Number(/process (\d+)/.exec(read(log))[1]);
    const allGone = () =>
      until(() => ![...pids, holder].some(isRunning) && readdirSync(join(folder, 'tmp')).length === 0);
    return { ...launcher, bare: pids[1], program: pids[2], holder, allGone };
  }

  it.each([
    ['SIGINT', 130],
    ['SIGTERM', 130],
    ['SIGKILL', null],
  ])('the launcher with %s leaves nothing', async (signal, status) => {
    const { child, finished, allGone } = await running();
    child.kill(signal);
    await allGone();
    expect((await finished).status).toBe(status);
  });

  it("the launcher with SIGKILL ends someone else's holder too", async () => {
    const { child, allGone } = await running(
      '--binary',
      script('holder', 'echo READY process $$; exec sleep 99'),
    );
    child.kill('SIGKILL');
    expect(await allGone()).toBe(true);
  });

  it('the holder ends the program, and is an error', async () => {
    const { holder, finished, allGone } = await running();
    process.kill(holder, 'SIGKILL');
    await allGone();
    expect(await finished).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('ERROR: The hold ended early. The holder crashed (SIGKILL).'),
    });
  });

  it('the program ends the holder, and what the program started', async () => {
    const { bare, program, finished, allGone } = await running();
    // The program would end by itself, with status 0, if its child went first.
    for (const pid of [program, bare]) process.kill(pid, 'SIGKILL');
    await allGone();
    expect((await finished).status).toBe(137);
  });
});

describe('gpu cotenant sweep', () => {
  const sweep = (flags, command) => ['sweep', '--repeats', '1', ...flags, '--', ...command];
  const pointsOf = (json) => JSON.parse(json).series[0].points;

  it('plots the figures that it takes from the output, with the evidence', async () => {
    const output = join(folder, 'sweep.html');
    const flags = [
      '--cus',
      '4',
      '--metric',
      'a (?<small>\\d+)',
      '--metric',
      'b (?<large>\\d+)',
      '--unit',
      '<b>/s',
      '--output',
      output,
    ];
    const { status } = await run(sweep(flags, usingGpu('console.log("a", free, "b", free ** 2)')));
    expect(status).toBe(0);
    for (const part of ['<svg', '&lt;b&gt;/s', 'Cliff (large, hardware): from 0 to 4', '100% of the run']) {
      expect(read(output)).toContain(part);
    }
    expect(read(output)).not.toContain('Cliff (small');
  });

  it('records a stall, a failure and an unused GPU, each as what it is', async () => {
    const program = script(
      'program',
      'case $GPU_SDK_HELD_UNITS in 1) sleep 99;; 2) echo broken >&2; exit 3;; esac',
    );
    const { status, stdout } = await run(
      sweep(['--cus', '1,2,3', '--timeout', '2', '--format', 'json'], [program]),
    );
    expect(status).toBe(1);
    expect(pointsOf(stdout)).toMatchObject([
      { status: 'inconclusive' },
      { status: 'timeout', median: null },
      { status: 'error', note: 'The command ended with status 3. broken' },
      { status: 'inconclusive', note: expect.stringContaining('never touched'), columns: { slowdown: null } },
    ]);
  });

  it('starts another holder after one has died', async () => {
    const killHolder =
      'for p in $(cat /proc/$PPID/task/*/children); do grep -q holder.js /proc/$p/cmdline && kill -9 $p; done';
    const program = script('program', `[ $GPU_SDK_HELD_UNITS = 1 ] && { ${killHolder}; sleep 99; }; true`);
    const { stdout } = await run(sweep(['--cus', '1,2', '--format', 'json'], [program]));
    expect(JSON.parse(stdout).details.runs).toMatchObject([
      {},
      { verdict: 'ended-early' },
      { units: [expect.any(Number), expect.any(Number)] },
    ]);
  });

  it('keeps what it measured when it is interrupted', async () => {
    const program = script(
      'program',
      `echo 5; echo 1 >&2; [ $GPU_SDK_HELD_UNITS = 2 ] && touch "$1" && sleep 99; true`,
    );
    const { child, finished } = start(
      sweep(['--cus', '1,2', '--metric', '\\d+', '--format', 'json'], [program, log]),
    );
    await until(() => existsSync(log));
    child.kill('SIGINT');
    const { status, stdout } = await finished;
    expect(status).toBe(130);
    expect(pointsOf(stdout)).toMatchObject([{ median: 5 }, { median: 5 }, { status: 'skip' }]);
  });
});
