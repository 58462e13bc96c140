/** The Node that goes into an archive: conda-forge's with its libraries, or one of Node's own distributions. */
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installToolchain, toolOf } from './compilers.js';
import { captures, readElfNeeds } from './elf.js';
import { HOST, PLATFORMS, type Platform } from './platforms.js';
import { binaryProblems, OLDEST } from './portability.js';
import { run } from './run.js';

export interface BundledNode {
  readonly folder: string;
  readonly platform: Platform;
  /** The program and the libraries that come with it, relative to the folder. */
  readonly files: readonly string[];
}

/** What conda records of a package that it has installed. */
interface CondaPackage {
  readonly name: string;
  readonly version: string;
  readonly build: string;
  readonly license: string;
  readonly files: readonly string[];
  readonly extracted_package_dir: string;
}

const PROGRAM = 'bin/node';
/** Node's own builds take these from the machine. */
const CXX_RUNTIME = ['libstdc++.so.6', 'libgcc_s.so.1'];

function condaPackages(folder: string): CondaPackage[] {
  const records = join(folder, 'conda-meta');
  return (existsSync(records) ? readdirSync(records) : [])
    .filter((file) => file.endsWith('.json'))
    .map((file) => JSON.parse(readFileSync(join(records, file), 'utf8')) as CondaPackage);
}

/** Refuses a Node that would not run on the oldest system that we support. */
export function inspectNode(folder: string): BundledNode {
  const refuse = (problems: string[]): Error =>
    new Error(`The Node in ${folder} is not fit for an archive:\n  ${problems.join('\n  ')}`);
  const fromConda = new Set(condaPackages(folder).flatMap(({ files }) => files));
  const header = 'include/node/node_version.h';
  const missing = [PROGRAM, header, ...(fromConda.size > 0 ? [] : ['LICENSE'])].filter(
    (file) => !existsSync(join(folder, file)),
  );
  if (missing.length > 0) throw refuse(missing.map((file) => `${file} is missing`));

  const { machine } = readElfNeeds(join(folder, PROGRAM));
  const platform = PLATFORMS.find((known) => known.machine === machine);
  if (!platform) throw refuse([`it is for ${machine}, for which a release has no native code`]);

  const files = new Set([PROGRAM]);
  for (const file of files) {
    const needed = readElfNeeds(join(folder, file)).libraries.map((library) => `lib/${library}`);
    for (const library of needed) if (fromConda.has(library)) files.add(library);
  }
  const carried = [...files].map((file) => basename(file));
  const [major] = captures(readFileSync(join(folder, header), 'utf8'), /NODE_MAJOR_VERSION (\d+)/g);
  const problems = [
    ...(Number(major) >= OLDEST.node ? [] : [`it is Node ${major}, and the packages need ${OLDEST.node}`]),
    ...[...files].flatMap((file) =>
      binaryProblems(join(folder, file), platform, { carried, system: CXX_RUNTIME }).map(
        (problem) => `${file} ${problem}`,
      ),
    ),
  ];
  if (problems.length > 0) throw refuse(problems);
  return { folder, platform, files: [...files] };
}

/** The Nodes in the given folders, and conda-forge's for x86-64 unless one of them is for that. */
export function nodesForArchives(folders: readonly string[]): BundledNode[] {
  const given = folders.map(inspectNode);
  const platforms = new Set(given.map(({ platform }) => platform));
  if (platforms.size < given.length) throw new Error('--node names two Nodes for one platform.');
  return platforms.has(HOST) ? given : [inspectNode(installToolchain('node-archive')), ...given];
}

export function copyNode({ folder, platform, files }: BundledNode, to: string): void {
  for (const part of ['bin', 'lib']) mkdirSync(join(to, part), { recursive: true });
  const strip = toolOf(platform, 'strip');
  for (const file of files) run(folder, strip, ['--strip-unneeded', '-o', join(to, file), file]);
}

function copyCondaLicence(prefix: string, item: CondaPackage, to: string): void {
  const info = join(item.extracted_package_dir, 'info');
  if (existsSync(join(info, 'licenses'))) cpSync(join(info, 'licenses'), to, { recursive: true });
  for (const file of item.files.filter((path) => path.startsWith('share/licenses/'))) {
    copyFileSync(join(prefix, file), join(to, basename(file)));
  }
  // SQLite is in the public domain, and has a blessing in place of a licence.
  if (readdirSync(to).length === 0 && item.license !== 'blessing') {
    throw new Error(`${item.name} goes into the archive, but ${info} has no licence file to go with it.`);
  }
  // GCC's libraries come with their exception alone. The licence also asks for directions to their source.
  if (item.license.startsWith('GPL-3.0')) {
    copyFileSync(fileURLToPath(new URL('archive/GPL-3.0.txt', import.meta.url)), join(to, 'COPYING'));
    cpSync(join(info, 'recipe'), join(to, 'recipe'), { recursive: true });
  }
}

/**
 * Copies the licences of Node and its libraries, each into a folder of its own.
 *
 * @returns A line for each, which says what it is.
 */
export function copyNodeLicences({ folder, files }: BundledNode, to: string): string[] {
  const carried = condaPackages(folder).filter((item) => item.files.some((file) => files.includes(file)));
  if (carried.length === 0) {
    cpSync(join(folder, 'LICENSE'), join(to, 'nodejs/LICENSE'));
    return ['nodejs: MIT, with the licences of the libraries that are built into it'];
  }
  return carried.map((item) => {
    mkdirSync(join(to, item.name), { recursive: true });
    copyCondaLicence(folder, item, join(to, item.name));
    return `${item.name} ${item.version}, conda-forge's build ${item.build}: ${item.license}`;
  });
}
