import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { program } from '../../../tools/testing/toolchains.js';

// Debian keeps the daemons off an ordinary user's PATH.
process.env.PATH += ':/usr/sbin';
export const hasSlurm = ['munged', 'slurmctld', 'slurmd', 'sbatch'].every((name) => program(name));

// Slurm listens on every address, or on the one that the host's name resolves to. This makes that loopback.
const LOCALHOST = `#include <cstring>
extern "C" int gethostname(char* name, size_t size) { strncpy(name, "localhost", size); return 0; }`;

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function configuration(root, nodes, [controllerPort, ...ports], { gpus, cpus, lines }) {
  const { username } = userInfo();
  return `ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=${controllerPort}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=${username}
SlurmdUser=${username}
AuthType=auth/munge
AuthInfo=socket=${root}/munge.socket
StateSaveLocation=${root}/state
SlurmdSpoolDir=${root}/%n
SlurmctldPidFile=${root}/slurmctld.pid
SlurmdPidFile=${root}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
GresTypes=gpu
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MessageTimeout=30
KillWait=2
TaskProlog=${root}/prolog
${nodes.map((node, at) => `NodeName=${node} NodeHostname=localhost NodeAddr=127.0.0.1 Port=${ports[at]} CPUs=${cpus} Gres=gpu:${gpus}`).join('\n')}
PartitionName=gpu Nodes=ALL Default=YES State=UP
${lines}
`;
}

/** A private Slurm on loopback, with a slurmd of its own for each node. `lines` are added to its slurm.conf. */
export async function startSlurm(nodes, { gpus = 2, cpus = 1, lines = '' } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'slurm-'));
  chmodSync(root, 0o755);
  for (const folder of ['state', ...nodes]) mkdirSync(join(root, folder));
  writeFileSync(join(root, 'munge.key'), randomBytes(128), { mode: 0o600 });
  for (let gpu = 0; gpu < gpus; gpu++) symlinkSync('/dev/null', join(root, `gpu${gpu}`));
  writeFileSync(join(root, 'gres.conf'), `Name=gpu File=${root}/gpu[0-${gpus - 1}]\n`);
  writeFileSync(
    join(root, 'slurm.conf'),
    configuration(root, nodes, await freePorts(nodes.length + 1), { gpus, cpus, lines }),
  );
  execFileSync('c++', ['-shared', '-fPIC', '-o', join(root, 'localhost.so'), '-xc++', '-'], {
    input: LOCALHOST,
  });

  const env = { SLURM_CONF: join(root, 'slurm.conf') };
  const run = (command, ...args) =>
    execFileSync(command, args, {
      env: { ...process.env, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 60_000,
    });
  const daemons = [];
  const log = openSync(join(root, 'daemons.log'), 'a');
  const start = (command, ...args) => {
    const preloaded = { ...process.env, ...env, LD_PRELOAD: join(root, 'localhost.so') };
    const daemon = spawn(command, args, { env: preloaded, stdio: ['ignore', log, log], detached: true });
    daemons.push({ daemon, ended: once(daemon, 'exit') });
  };
  const until = (condition) => vi.waitUntil(condition, { timeout: 50_000, interval: 200 });
  const jobs = () => run('squeue', '--noheader', '--format=%n %T').split('\n').filter(Boolean).sort();

  const cluster = {
    env,
    run,
    until,
    /** The unfinished jobs, as `NODE STATE`. */
    jobs,
    /** Shell lines that run on the node before each job; what they print as `export A=B` enters its environment. */
    setProlog: (lines) =>
      writeFileSync(join(root, 'prolog'), `#!/bin/sh\n${lines}\nexit 0\n`, { mode: 0o755 }),
    async drain() {
      run('scancel', `--user=${userInfo().username}`);
      await until(() => jobs().length === 0);
    },
    async stop() {
      for (const { daemon, ended } of daemons.toReversed()) {
        if (daemon.exitCode === null && daemon.signalCode === null) process.kill(-daemon.pid, 'SIGKILL');
        await ended;
      }
      rmSync(root, { recursive: true, force: true });
    },
  };
  cluster.setProlog('');
  try {
    const files = ['socket', 'key-file', 'pid-file', 'seed-file'].map(
      (option) => `--${option}=${root}/munge.${option.replace('-file', '')}`,
    );
    start('munged', '--foreground', ...files);
    await until(() => existsSync(join(root, 'munge.socket')));
    start('slurmctld', '-D', '-c');
    for (const node of nodes) start('slurmd', '-D', '-N', node);
    await until(() => run('sinfo', '--noheader', '--format=%T').trim() === 'idle');
  } catch (cause) {
    const said = readFileSync(join(root, 'daemons.log'), 'utf8');
    await cluster.stop();
    throw new Error(`Slurm did not start:\n${said}`, { cause });
  }
  return cluster;
}
