/** Records the public API and its reference (`--write`), or fails where they differ from the source (`--check`). */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { describeEntries } from './declarations.js';
import { repository } from '../build/packages.js';
import { referencePages } from './reference.js';

const entries = describeEntries(repository);
const pages = await referencePages(repository, entries);
const wanted = new Map([
  ...[...pages].map(([name, text]) => [join(repository, 'docs/api', name), text] as const),
  ...entries.map(({ folder, slug, report }) => [join(folder, 'api', `${slug}.api.md`), report] as const),
]);

const recorded = [...new Set([...wanted.keys()].map(dirname))]
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
const stale = [...new Set([...wanted.keys(), ...recorded])].filter(
  (path) => wanted.get(path) !== (existsSync(path) ? readFileSync(path, 'utf8') : undefined),
);
const listing = stale.map((path) => `\n  ${relative(repository, path)}`).join('');

if (stale.length === 0) {
  console.log('The public API is as recorded.');
} else if (process.argv[2] === '--write') {
  for (const path of stale) {
    mkdirSync(dirname(path), { recursive: true });
    if (wanted.has(path)) writeFileSync(path, wanted.get(path)!);
    else rmSync(path);
  }
  console.log(`Recorded:${listing}`);
} else {
  console.error(`The public API differs from its record:${listing}\nRun npm run api, and review the diff.`);
  process.exitCode = 1;
}
