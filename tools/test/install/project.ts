import { mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { Shell, type ShellOptions } from './shell.js';

export const release = inject('release');

export const tarballs = readdirSync(release.tarballs).map((name) => join(release.tarballs, name));

/** A user's empty project, with the `@gpu` scope mapped to a registry. */
export function emptyProject(options: ShellOptions & { registry?: string; manifest?: object } = {}): Shell {
  const folder = mkdtempSync(join(release.scratch, 'project-'));
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ name: 'user', private: true, ...options.manifest }),
  );
  writeFileSync(join(folder, '.npmrc'), `@gpu:registry=${options.registry ?? release.registry}\n`);
  return new Shell(folder, options);
}

export const checkOnEmulator = ['check', '--backend', 'emulator', '--format', 'json'];

/** Asserts that a JSON report has every package's checks, and that each that can run on the emulator passed. */
export function expectAllPassed(json: string): void {
  const { results } = JSON.parse(json) as { results: { id: string; status: string }[] };
  // No driver's library knows the emulator.
  const others = results.filter(({ status }) => status !== 'pass');
  expect(others).toMatchObject([{ id: 'health.driver', status: 'skip' }]);
  const families = new Set(results.map(({ id }) => id.split('.')[0]));
  expect(families).toEqual(new Set(['occupancy', 'cotenant', 'coop', 'oversub', 'health']));
}
