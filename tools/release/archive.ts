/** The self-contained archive: the command, its packages for one platform, and a Node. */
import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { copyNode, copyNodeLicences, type BundledNode } from './bundled-node.js';
import { PLATFORMS, prebuildsOf } from './platforms.js';
import { run } from './run.js';

/** What pnpm keeps about an install. It names the folders and the registry of the machine that made it. */
const INSTALL_RECORDS = /(^|\/)(\.bin|\.pnpm[^/]*|\.modules\.yaml|pnpm-(lock|workspace)\.yaml)$/;

/** Installs the command as plain folders, with its libraries at the versions of the lockfile. */
function deployCommand(stage: string): string {
  const folder = join(stage, '.tools/deployed');
  const settings = ['--config.inject-workspace-packages=true', '--config.node-linker=hoisted'];
  run(stage, 'pnpm', ['--filter', '@gpu/cli', 'deploy', '--prod', ...settings, '--loglevel=error', folder]);
  // pnpm has put the paths of the other packages into it.
  cpSync(join(stage, 'packages/cli/package.json'), join(folder, 'package.json'));
  return folder;
}

function makeArchive(stage: string, command: string, version: string, node: BundledNode): string {
  const name = `gpu-sdk-${version}-linux-${node.platform.arch}`;
  const root = join(stage, '.tools', name);
  const foreign = PLATFORMS.filter((platform) => platform !== node.platform).flatMap((platform) => [
    prebuildsOf(platform),
    platform.imageEnding,
  ]);
  cpSync(command, join(root, 'lib/gpu'), {
    recursive: true,
    dereference: true,
    filter: (path) => !INSTALL_RECORDS.test(path) && !foreign.some((ending) => path.endsWith(ending)),
  });
  copyNode(node, join(root, 'lib/node'));
  cpSync(join(stage, 'tools/release/archive/gpu'), join(root, 'bin/gpu'));
  cpSync(join(stage, 'tools/release/archive/README.txt'), join(root, 'README.txt'));
  for (const file of ['LICENSE', 'docs']) cpSync(join(stage, file), join(root, file), { recursive: true });
  const parts = copyNodeLicences(node, join(root, 'licences'));
  appendFileSync(join(root, 'README.txt'), parts.map((part) => `  ${part}\n`).join(''));

  // Root unpacks it with these owners and modes, and then runs it, so no other user may be able to change it.
  const access = ['--owner=0', '--group=0', '--numeric-owner', '--mode=a+rX,go-w'];
  const path = join(stage, `${name}.tar.gz`);
  run(join(root, '..'), 'tar', ['--create', '--gzip', '--sort=name', ...access, '--file', path, name]);
  return path;
}

/** Makes an archive of a built workspace with each Node. */
export function makeArchives(stage: string, version: string, nodes: readonly BundledNode[]): string[] {
  if (nodes.length === 0) return [];
  const command = deployCommand(stage);
  return nodes.map((node) => makeArchive(stage, command, version, node));
}
