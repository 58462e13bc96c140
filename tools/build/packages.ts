/** The workspace's packages, as their manifests describe them. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository: string = fileURLToPath(new URL('../..', import.meta.url));

/** The three forms of a module in a manifest's `exports`. */
export type Conditions = Record<'@gpu/source' | 'import' | 'require', string>;

export interface Manifest {
  name: string;
  version: string;
  description: string;
  exports: Record<string, string | Conditions>;
  imports?: Record<string, Record<string, unknown>>;
  files: string[];
  dependencies?: Record<string, string>;
  [field: string]: unknown;
}

export interface Package {
  readonly folder: string;
  readonly manifest: Manifest;
}

/** A module that users import. */
export interface Entry extends Package {
  /** `@gpu/occupancy/device` */
  readonly specifier: string;
  /** `occupancy-device`, for the files that describe it. */
  readonly slug: string;
  readonly conditions: Conditions;
}

export function readPackage(folder: string): Package {
  return { folder, manifest: JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest };
}

export function writeManifest(folder: string, manifest: object): void {
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Every package under a root, each after those that it depends on. */
export function readPackages(root: string): Package[] {
  const all = readdirSync(join(root, 'packages'), { withFileTypes: true })
    .filter((item) => item.isDirectory())
    .map((item) => readPackage(join(root, 'packages', item.name)));
  const ordered = new Set<Package>();
  const visit = (item: Package): void => {
    all.filter(({ manifest }) => manifest.name in (item.manifest.dependencies ?? {})).forEach(visit);
    ordered.add(item);
  };
  all.forEach(visit);
  return [...ordered];
}

export function hasNativeCode({ manifest }: Package): boolean {
  return manifest.files.includes('prebuilds');
}

export function entriesOf(item: Package): Entry[] {
  return Object.entries(item.manifest.exports).flatMap(([subpath, conditions]) => {
    if (typeof conditions === 'string') return [];
    const specifier = item.manifest.name + subpath.slice(1);
    return { ...item, specifier, slug: specifier.split('/').slice(1).join('-'), conditions };
  });
}

/** Where TypeScript looks for a built module's declarations. */
export function declarationFile(module: string): string {
  return module.replace(/\.(c?)js$/, '.d.$1ts');
}

/** Where `emit-types.ts` puts an entry's declarations, relative to its package. */
export function emittedTypes({ conditions }: Entry): string {
  return conditions['@gpu/source'].replace(/^\.\/src\/(.*)\.ts$/, 'types/$1.d.ts');
}

export function setVersion(root: string, version: string): void {
  for (const { folder, manifest } of [readPackage(root), ...readPackages(root)]) {
    if (manifest.version !== version) writeManifest(folder, { ...manifest, version });
  }
}
