/** Builds a release in a copy of the source, so that nothing of a developer's own build gets in. */
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readPackages, repository, setVersion, writeManifest, type Package } from '../build/packages.js';
import { toolchainsRoot } from '../testing/toolchains.js';
import { makeArchives } from './archive.js';
import type { BundledNode } from './bundled-node.js';
import { portableCompilers } from './compilers.js';
import { describeEntries, writeDeclarations } from './declarations.js';
import { publishedManifest } from './manifest.js';
import { carryManual } from './manual.js';
import { addAddonLicence, gatherNativePackage, onlyFor } from './native-packages.js';
import { HOST, PLATFORMS } from './platforms.js';
import { portabilityProblems } from './portability.js';
import { run } from './run.js';

export interface Tarball {
  readonly name: string;
  /** To install as a file. */
  readonly path: string;
  /** To publish. */
  readonly forRegistry: string;
}

export interface BuiltRelease {
  /** Each comes after those that it depends on. */
  readonly tarballs: Tarball[];
  readonly archives: string[];
}

function requireFit(stage: string, { folder, manifest }: Package): void {
  const problems = [
    ...portabilityProblems(folder, [stage, repository, toolchainsRoot, join(homedir(), '.cache')]),
    ...['README.md', ...manifest.files]
      .filter((file) => !existsSync(join(folder, file)))
      .map((file) => `${file} is missing`),
  ];
  if (problems.length > 0)
    throw new Error(`${manifest.name} is not fit to release:\n  ${problems.join('\n  ')}`);
}

function pack(stage: string, { folder, manifest }: Package, published: object, into = stage): string {
  copyFileSync(join(stage, 'LICENSE'), join(folder, 'LICENSE'));
  writeManifest(folder, published);
  mkdirSync(into, { recursive: true });
  const path = join(into, `${manifest.name.slice(1).replace('/', '-')}-${manifest.version}.tgz`);
  run(folder, 'pnpm', ['pack', '--out', path]);
  return path;
}

function compile(stage: string): void {
  const cache = { XDG_CACHE_HOME: join(stage, '.tools/cache') };
  for (const platform of PLATFORMS) {
    // The host's build comes first, and has all that is the same for every platform.
    const command = platform === HOST ? [] : ['--no-build', 'tsx', 'tools/release/cross-build.ts'];
    run(stage, 'bash', ['tools/workspace.sh', ...command], { ...portableCompilers(platform), ...cache });
    addAddonLicence(stage, platform);
  }
}

/**
 * @param stage - An empty folder, in which the results lie.
 * @param nodes - An archive is made with each.
 */
export function buildRelease(stage: string, version: string, nodes: readonly BundledNode[]): BuiltRelease {
  run(repository, 'bash', ['tools/release/copy-source.sh', stage]);
  setVersion(stage, version);
  compile(stage);
  const entries = describeEntries(stage);
  entries.forEach(writeDeclarations);
  const packages = readPackages(stage);
  for (const item of packages) requireFit(stage, item);
  // This needs the workspace's own manifests, which packing replaces.
  const archives = makeArchives(stage, version, nodes);

  const native = PLATFORMS.map((platform): Tarball => {
    const item = gatherNativePackage(stage, platform);
    return {
      name: item.manifest.name,
      // npm refuses a command that names a tarball for another platform, so the file names no platform.
      path: pack(stage, item, item.manifest),
      forRegistry: pack(stage, item, { ...item.manifest, ...onlyFor(platform) }, join(stage, 'for-registry')),
    };
  });
  const others = packages.map((item): Tarball => {
    const files = carryManual(stage, item.folder);
    const usesNodeTypes = entries.some((entry) => entry.folder === item.folder && entry.usesNodeTypes);
    const path = pack(stage, item, publishedManifest(item, { files, usesNodeTypes }));
    return { name: item.manifest.name, path, forRegistry: path };
  });
  return { tarballs: [...native, ...others], archives };
}
