/** One package of native libraries for each platform. They exist only in a release. */
import { copyFileSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasNativeCode, readPackages, type Manifest, type Package } from '../build/packages.js';
import { nativePackageName, prebuildsOf, type Platform } from './platforms.js';
import { OLDEST } from './portability.js';

/** The addon has this library's code in it. */
export function addAddonLicence(stage: string, platform: Platform): void {
  const binding = join(stage, 'packages/hip-native');
  copyFileSync(
    join(binding, 'node_modules/node-addon-api/LICENSE.md'),
    join(binding, prebuildsOf(platform), 'LICENSE-node-addon-api'),
  );
}

/** Gathers what the packages of a built workspace have for a platform. */
export function gatherNativePackage(stage: string, platform: Platform): Package {
  const owners = readPackages(stage).filter(hasNativeCode);
  const name = nativePackageName(platform);
  const folder = join(stage, '.tools', name);
  mkdirSync(folder, { recursive: true });
  for (const owner of owners) {
    const [from, to] = [join(owner.folder, prebuildsOf(platform)), join(folder, prebuildsOf(platform))];
    cpSync(from, to, { recursive: true, force: false, errorOnExist: true });
  }
  const system = `Linux on ${platform.arch} with glibc ${OLDEST.glibc} or newer`;
  const users = new Intl.ListFormat('en').format(owners.map(({ manifest }) => `\`${manifest.name}\``));
  writeFileSync(
    join(folder, 'README.md'),
    `# ${name}\n\nThe native libraries of ${users}, for ${system}.\nThose packages install it; do not depend on it yourself.\n`,
  );
  const { version, license, type, engines } = owners[0]!.manifest;
  const manifest: Manifest = {
    name,
    version,
    description: `The native libraries of the @gpu packages, for ${system}`,
    license,
    type,
    engines,
    exports: { './package.json': './package.json' },
    files: ['prebuilds'],
  };
  return { folder, manifest };
}

/** The fields by which a package manager leaves a package out on other platforms. */
export function onlyFor({ arch }: Platform): object {
  return { os: ['linux'], cpu: [arch], libc: ['glibc'] };
}
