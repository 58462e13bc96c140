import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { attempt } from '@gpu/core';

/** The folder that holds `<gpu/prelude.h>`. Built files lie one level below the package's root. */
export function preludeDirectory(): string {
  return fileURLToPath(new URL('../include', import.meta.url));
}

/** What cannot be read here, the compiler passes over or complains of. */
function readHeader(path: string): string | undefined {
  return attempt(() => (statSync(path).isFile() ? readFileSync(path, 'utf8') : undefined));
}

/**
 * A digest of source, the headers that it may include from the given folders, and anything else that shapes the
 * result. There is none where a macro names a header, since then we cannot tell which.
 */
export function fingerprint(
  source: string,
  includeDirs: readonly string[],
  context: unknown,
): string | undefined {
  const hash = createHash('sha256').update(JSON.stringify(context));
  const seen = new Set<string>();
  const pending = [{ content: source, directories: includeDirs }];
  for (const { content, directories } of pending) {
    hash.update(`${content.length}:${content}`);
    for (const [, header] of content.matchAll(/^[ \t\uFEFF]*#[ \t]*include[ \t]*(?:[<"]([^>"\n]+))?/gm)) {
      if (header === undefined) return undefined;
      for (const path of directories.map((directory) => resolve(directory, header))) {
        const found = seen.has(path) ? undefined : readHeader(path);
        seen.add(path);
        if (found !== undefined)
          pending.push({ content: found, directories: [dirname(path), ...includeDirs] });
      }
    }
  }
  return hash.digest('hex');
}
