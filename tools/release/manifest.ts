import { declarationFile, entriesOf, hasNativeCode, type Manifest, type Package } from '../build/packages.js';
import { nativePackageName, PLATFORMS } from './platforms.js';

/** A package's manifest as users get it: typed entries, and nothing that only the workspace has. */
export function publishedManifest(item: Package, extra: { files: string[]; usesNodeTypes: boolean }): object {
  const { scripts: _scripts, devDependencies: _devDependencies, imports, ...manifest } = item.manifest;
  const typed = (module: string): object => ({ types: declarationFile(module), default: module });
  const exports = Object.entries(manifest.exports).map(([subpath, target]) => [
    subpath,
    typeof target === 'string' ? target : { import: typed(target.import), require: typed(target.require) },
  ]);
  return {
    ...manifest,
    ...withoutExports(item),
    exports: Object.fromEntries(exports),
    ...(imports && { imports: withoutSources(imports) }),
    files: [...manifest.files.filter((file) => file !== 'prebuilds'), ...extra.files],
    dependencies: pinned(item.manifest),
    ...(hasNativeCode(item) && {
      optionalDependencies: Object.fromEntries(
        PLATFORMS.map((platform) => [nativePackageName(platform), manifest.version]),
      ),
    }),
    ...(extra.usesNodeTypes && {
      peerDependencies: { '@types/node': '>=20' },
      peerDependenciesMeta: { '@types/node': { optional: true } },
    }),
  };
}

/** A package's private imports, without the condition that leads to its source, which is not published. */
function withoutSources(imports: NonNullable<Manifest['imports']>): object {
  return Object.fromEntries(
    Object.entries(imports).map(([name, { '@gpu/source': _source, ...built }]) => [name, built]),
  );
}

/** The entries again, for a TypeScript project whose `moduleResolution` does not read `exports`. */
function withoutExports(item: Package): object {
  const [main, ...others] = entriesOf(item);
  if (!main) return {};
  const subpaths = others.map(({ specifier, conditions }) => [
    specifier.slice(main.specifier.length + 1),
    [declarationFile(conditions.require)],
  ]);
  return {
    main: main.conditions.require,
    types: declarationFile(main.conditions.require),
    ...(others.length > 0 && { typesVersions: { '*': Object.fromEntries(subpaths) } }),
  };
}

/** Prebuilt kernels are found by a digest that covers another package's headers, so no range would be safe. */
function pinned({ dependencies = {}, version }: Manifest): Record<string, string> {
  return Object.fromEntries(
    Object.entries(dependencies).map(([name, range]) => [
      name,
      range.startsWith('workspace:') ? version : range,
    ]),
  );
}
