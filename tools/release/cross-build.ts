/**
 * Adds another platform's native libraries and emulator images to a built workspace.
 * It is run in the environment that `portableCompilers` gives for that platform.
 */
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type * as Binding from '../../packages/hip-native/src/index.js';
import { readPackages, repository, type Package } from '../build/packages.js';
import { HOST, PLATFORMS } from './platforms.js';

const platform = PLATFORMS.find(({ arch }) => arch === process.env.PREBUILD_ARCH)!;

async function buildImages({ folder }: Package): Promise<void> {
  const kernels = join(folder, 'kernels');
  const prebuilt = join(kernels, 'prebuilt');
  if (!existsSync(prebuilt)) return;
  const { compile } = createRequire(join(folder, 'package.json'))('@gpu/hip-native') as typeof Binding;
  for (const image of readdirSync(prebuilt).filter((file) => file.endsWith(HOST.imageEnding))) {
    const name = image.replace(/(?<=\.hip)\..*/, '');
    const source = readFileSync(join(kernels, name), 'utf8');
    writeFileSync(
      join(prebuilt, image.replace(HOST.imageEnding, platform.imageEnding)),
      await compile(source, 'emu1', { name, includeDirs: [kernels], cache: false }),
    );
  }
}

await Promise.all([
  promisify(execFile)('pnpm', ['--recursive', '--parallel', 'run', 'build:native'], {
    cwd: repository,
  }).catch(({ stdout, stderr }: { stdout: string; stderr: string }) => {
    throw new Error(`The native code did not build for ${platform.arch}:\n${stdout}${stderr}`);
  }),
  (async () => {
    for (const item of readPackages(repository)) await buildImages(item);
  })(),
]);
