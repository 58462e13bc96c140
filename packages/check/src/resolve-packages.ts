/** Lets a lone file of checks import the `@gpu` packages, though no `node_modules` folder above it has them. */
import { existsSync, realpathSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** Node 20 has no public hook for `require`, so this is the function that tools such as tsx replace. */
interface CommonJsLoader {
  _resolveFilename: (specifier: string, ...rest: unknown[]) => string;
}

let hooked = false;

/** Node wants the hook for `import` as a module of its own. */
function importHook(fallback: string): string {
  const source = `export const resolve = (specifier, context, next) =>
    next(specifier, context).catch((error) => {
      if (error.code !== 'ERR_MODULE_NOT_FOUND' || !specifier.startsWith('@gpu/')) throw error;
      return next(specifier, { ...context, parentURL: ${JSON.stringify(fallback)} });
    });`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

/** Only folders above the file count. `require` also searches NODE_PATH, which pnpm sets, but `import` does not. */
function findsThisPackage(url: string): boolean {
  const file = fileURLToPath(url);
  return createRequire(url)
    .resolve.paths('@gpu/check')!
    .some((folder) => file.startsWith(join(folder, '../')) && existsSync(join(folder, '@gpu/check')));
}

/**
 * Unless `importer` finds this package itself, an `@gpu` package that is not found is from then on looked for where
 * `program` would find it.
 */
export function resolvePackagesFor(importer: string, program: string | undefined): void {
  if (hooked || findsThisPackage(importer)) return;
  hooked = true;
  const main = program && existsSync(program) && pathToFileURL(realpathSync(program)).href;
  const fallback = main && findsThisPackage(main) ? main : import.meta.url;
  // Before Node 20.6 there is no such hook, and only CommonJS files find them.
  Module.register?.(importHook(fallback));
  const loader = Module as unknown as CommonJsLoader;
  const resolveAsUsual = loader._resolveFilename.bind(loader);
  const fallbackModule = Object.assign(new Module(fallback), {
    filename: fileURLToPath(fallback),
    paths: createRequire(fallback).resolve.paths('@gpu/check'),
  });
  loader._resolveFilename = (specifier, parent, ...rest) => {
    try {
      return resolveAsUsual(specifier, parent, ...rest);
    } catch (error) {
      if (!specifier.startsWith('@gpu/')) throw error;
      return resolveAsUsual(specifier, fallbackModule, ...rest);
    }
  };
}
