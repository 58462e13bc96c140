import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { generateSchemas } from '../schemas.js';

const root = join(import.meta.dirname, '../..');

it('publishes the schemas that the types call for, and no others (npm run schemas)', () => {
  const published = execFileSync(
    'find',
    [
      join(root, 'packages'),
      '-name',
      'node_modules',
      '-prune',
      '-o',
      '-path',
      '*/schema/*.schema.json',
      '-not',
      '-path',
      '*/test/*',
      '-print',
    ],
    { encoding: 'utf8' },
  );
  const files = published
    .trim()
    .split('\n')
    .map((path) => [path, JSON.parse(readFileSync(path, 'utf8'))]);
  expect(Object.fromEntries(files)).toEqual(Object.fromEntries(generateSchemas()));
}, 180_000);
