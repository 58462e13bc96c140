import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * Where one of an `@gpu` package's native libraries is. A build from source keeps it in the package itself, and a release
 * in the package for this platform. If neither has it, the path that is returned leads nowhere.
 *
 * @param module - The URL of a module in the package's `dist/`.
 */
export function nativeFile(module: string, name: string): string {
  const platform = `${process.platform}-${process.arch}`;
  const file = join('prebuilds', platform, name);
  const own = join(fileURLToPath(new URL('..', module)), file);
  if (existsSync(own)) return own;
  try {
    return join(dirname(createRequire(module).resolve(`@gpu/native-${platform}/package.json`)), file);
  } catch {
    return own;
  }
}
