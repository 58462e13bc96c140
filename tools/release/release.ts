/** `npm run release`: versions, builds and publishes every package. */
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import semver from 'semver';
import type { Tarball } from './build.js';
import { readPackages, repository, setVersion } from '../build/packages.js';
import { nodesForArchives } from './bundled-node.js';
import { isPublished, publish, registryUrl } from './registry.js';

const USAGE = `Usage: npm run release -- [VERSION] [--registry URL] [--tarballs FOLDER] [--archives FOLDER]

  VERSION            1.2.3, major, minor or patch (default: the packages' present version)
  --registry URL     publish there, with the credentials that npm has for it
  --tarballs FOLDER  write the tarballs there
  --archives FOLDER  write the self-contained archive for x86-64 there
  --node FOLDER      make an archive with the unpacked Node distribution in FOLDER, such as one for arm64
  --tag NAME         the tag to publish under (default: latest, or next for a prerelease)
  --allow-public     let URL be the public registry, if the @gpu scope there is yours`;

const OPTIONS = {
  registry: { type: 'string' },
  tarballs: { type: 'string' },
  archives: { type: 'string' },
  node: { type: 'string', multiple: true },
  tag: { type: 'string' },
  'allow-public': { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h' },
} as const;

function nextVersion(present: string, wanted = present): string {
  const isStep = wanted === 'major' || wanted === 'minor' || wanted === 'patch';
  const version = isStep ? semver.inc(present, wanted) : semver.valid(wanted);
  if (!version)
    throw new Error(`VERSION must be major, minor, patch or a version such as 1.2.3; got ${wanted}`);
  return version;
}

/** npm runs scripts from the root; a relative path means the folder that the user was in. */
const usersPath = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);

function save(paths: string[], noun: string, folder: string): void {
  for (const path of paths) copyFileSync(path, join(folder, basename(path)));
  console.log(`Wrote ${paths.length} ${noun}${paths.length === 1 ? '' : 's'} to ${folder}`);
}

/** Dependencies go first, so that what a broken-off release has published can be installed, and the rest can follow. */
function publishAll(tarballs: Tarball[], registry: string, version: string, tag: string): void {
  for (const { name, forRegistry } of tarballs) {
    const there = isPublished(registry, name, version);
    if (!there) publish(registry, forRegistry, tag);
    console.log(`${name}@${version} ${there ? 'was there already, and is left as it is' : 'is published'}`);
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.length > 1 || !(values.registry || values.tarballs || values.archives))
    throw new Error(USAGE);
  if (values.node && !values.archives) throw new Error('--node is for an archive, so it needs --archives.');
  const last = readPackages(repository).at(-1)!.manifest;
  const version = nextVersion(last.version, positionals[0]);
  const registry = values.registry && registryUrl(values.registry, values['allow-public']);
  if (registry && isPublished(registry, last.name, version)) {
    throw new Error(`${registry} has version ${version} already. Give a new VERSION, such as patch.`);
  }
  const nodes = values.archives ? nodesForArchives((values.node ?? []).map(usersPath)) : [];
  for (const folder of [values.tarballs, values.archives]) {
    if (folder) mkdirSync(usersPath(folder), { recursive: true });
  }

  const { buildRelease } = await import('./build.js');
  const stage = mkdtempSync(join(tmpdir(), 'gpu-release-'));
  // Ctrl-C ends the program that is running, whose failure then leads to the clean-up below.
  process.on('SIGINT', () => {});
  try {
    console.error(`Building version ${version} in a copy of the source`);
    const { tarballs, archives } = buildRelease(stage, version, nodes);
    const files = tarballs.map(({ path }) => path);
    if (values.tarballs) save(files, 'tarball', usersPath(values.tarballs));
    if (values.archives) save(archives, 'archive', usersPath(values.archives));
    if (registry)
      publishAll(tarballs, registry, version, values.tag ?? (semver.prerelease(version) ? 'next' : 'latest'));
    setVersion(repository, version);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

try {
  await main();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
