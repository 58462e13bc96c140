import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { commandOutput } from '@gpu/core/command';

/** The paths of a folder's entries whose names match. A folder that cannot be read has none. */
export function entriesOf(folder: string, pattern: RegExp): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));
  } catch {
    return [];
  }
}

/**
 * The folders in which the active Python environment keeps its packages, in the order in which to search them.
 * Vendors' runtimes and tools are often installed only there.
 *
 * @param options - `prefixes` are the roots of environments to put first. `env` stands in for `process.env`.
 */
export function pythonPackageFolders(
  options: { readonly prefixes?: readonly string[]; readonly env?: NodeJS.ProcessEnv } = {},
): string[] {
  const { prefixes = [], env = process.env } = options;
  const under = (prefix: string | undefined): string[] =>
    (prefix ? ['lib', 'lib64'] : [])
      .flatMap((lib) => entriesOf(join(prefix!, lib), /^python3/))
      .flatMap((python) => [join(python, 'site-packages'), join(python, 'dist-packages')]);
  // Only Python itself knows the folders of the system's or pyenv's installation, and the user's own.
  const ownPath = commandOutput('python3', ['-c', 'import sys; print(*sys.path, sep="\\n")'], 5000);
  const folders = [
    ...prefixes.flatMap(under),
    ...(env.PYTHONPATH ?? '').split(delimiter),
    ...[env.VIRTUAL_ENV, env.CONDA_PREFIX].flatMap(under),
    ...ownPath.split('\n'),
  ];
  return [...new Set(folders.filter(Boolean))];
}
