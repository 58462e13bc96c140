import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt } from '@gpu/core';
import { commandOutput } from '@gpu/core/command';

/** The paths of a folder's entries whose names match. A folder that cannot be read has none. */
export function entriesOf(folder: string, pattern: RegExp): string[] {
  const names = attempt(() => readdirSync(folder)) ?? [];
  return names.flatMap((name) => (pattern.test(name) ? join(folder, name) : []));
}

/** The folders in a variable such as `PATH`. */
export function pathList(paths = ''): string[] {
  return paths.split(delimiter).filter(Boolean);
}

/**
 * The folders in which the active Python environment keeps its packages, in the order in which to search them.
 * Vendors' runtimes and tools are often installed only there.
 *
 * @param prefixes - The roots of environments that come before the active one.
 */
export function pythonPackageFolders(env: NodeJS.ProcessEnv, prefixes: readonly string[]): string[] {
  const under = (prefix: string | undefined): string[] =>
    (prefix ? ['lib', 'lib64'] : [])
      .flatMap((lib) => entriesOf(join(prefix!, lib), /^python3/))
      .flatMap((python) => [join(python, 'site-packages'), join(python, 'dist-packages')]);
  // Only Python itself knows the folders of the system's or pyenv's installation, and the user's own.
  const ownPath = commandOutput('python3', ['-c', 'import sys; print(*sys.path, sep="\\n")'], 5000);
  const folders = [
    // Python looks here first, so a wheel here is the one that a program has.
    ...pathList(env.PYTHONPATH),
    ...[...prefixes, env.VIRTUAL_ENV, env.CONDA_PREFIX].flatMap(under),
    ...ownPath.split('\n'),
  ];
  return [...new Set(folders.filter(Boolean))];
}
