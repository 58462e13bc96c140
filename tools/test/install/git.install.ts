import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { checkOnEmulator, emptyProject, expectAllPassed, release } from './project.js';
import { nodes, Shell } from './shell.js';

const commit = await new Shell(release.source, { compilers: true }).run('git', 'rev-parse', 'HEAD');
const url = `git+${pathToFileURL(release.source).href}#${commit.trim()}`;

test.each([
  { ...nodes[0], install: ['npm', 'install', '--prefer-offline', url] },
  { ...nodes[1], install: ['pnpm', 'add', `--allow-build=gpu-sdk@${url}`, url] },
] as const)(
  '$install.0 on $name builds the command from a git URL',
  async ({ node, install: [client, ...args] }) => {
    const project = emptyProject({ node, compilers: true, registry: `${release.registry}nothing-here/` });
    await project.run(client, ...args);
    const withoutCompilers = new Shell(project.folder, { node });
    expectAllPassed(await withoutCompilers.run('node_modules/.bin/gpu', ...checkOnEmulator));
  },
);
