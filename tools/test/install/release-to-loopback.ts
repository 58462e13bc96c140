/** Starts verdaccio, and makes the release that every install test uses, by the documented command. */
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { TestProject } from 'vitest/node';
import { repository } from '../../build/packages.js';
import { nodes, Shell } from './shell.js';

export interface Release {
  /** A folder outside the checkout, removed at the end. */
  readonly scratch: string;
  /** A git repository of the working tree, from which the release was made. */
  readonly source: string;
  readonly tarballs: string;
  readonly archives: string;
  readonly registry: string;
  readonly version: string;
}

declare module 'vitest' {
  interface ProvidedContext {
    release: Release;
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** It has no uplink: as on a user's machine, only the `@gpu` scope is mapped to it. It needs a current Node. */
function startVerdaccio(scratch: string, address: string): ChildProcess {
  const config = join(scratch, 'verdaccio.yaml');
  const packages = { '@gpu/*': { access: '$all', publish: '$all' } };
  const log = { type: 'stdout', level: 'fatal' };
  writeFileSync(config, JSON.stringify({ storage: 'storage', web: { enable: false }, packages, log }));
  const script = join(repository, 'tools/release/node_modules/verdaccio/bin/verdaccio');
  return spawn(nodes[1].node, [script, '--config', config, '--listen', address], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

async function untilAnswering(server: ChildProcess, registry: string): Promise<void> {
  const deadline = Date.now() + 120_000;
  while (!(await fetch(`${registry}-/ping`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || Date.now() > deadline) throw new Error('verdaccio did not start.');
    await setTimeout(200);
  }
}

async function release({ source, tarballs, archives, registry, version }: Release): Promise<void> {
  const shell = new Shell(source, { compilers: true });
  await shell.run('bash', join(repository, 'tools/release/copy-source.sh'), source);
  await shell.run('git', 'init', '--quiet');
  await shell.run('git', 'add', '--all');
  await shell.run(
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@localhost',
    'commit',
    '--no-verify',
    '--no-gpg-sign',
    '-m',
    'Source',
  );
  // The scope is mapped to a wrong address, since --registry must win over that.
  const npmrc = [
    `@gpu:registry=${registry}elsewhere/`,
    `${registry.slice('http:'.length)}:_authToken=anonymous`,
  ];
  writeFileSync(join(source, '.npmrc'), npmrc.join('\n'));
  const places = ['--registry', registry, '--tarballs', tarballs, '--archives', archives];
  await shell.run('npm', 'run', 'release', '--', version, ...places);
}

export default async function setup(project: TestProject): Promise<() => void> {
  const scratch = mkdtempSync(join(tmpdir(), 'gpu-install-'));
  const address = `127.0.0.1:${await freePort()}`;
  const made: Release = {
    scratch,
    source: mkdtempSync(join(scratch, 'source-')),
    tarballs: join(scratch, 'tarballs'),
    archives: join(scratch, 'archives'),
    registry: `http://${address}/`,
    version: '7.8.9',
  };
  const server = startVerdaccio(scratch, address);
  const cleanUp = (): void => {
    server.kill('SIGKILL');
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    await untilAnswering(server, made.registry);
    await release(made);
  } catch (error) {
    cleanUp();
    throw error;
  }
  project.provide('release', made);
  return cleanUp;
}
