import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GpuError, InputError, messageOf } from '@gpu/core';
import { readText } from '@gpu/core/files';
import { emulatorArch } from '@gpu/emulator';
import { findInstalledCompiler } from '../driver/locate.js';
import { invalid, requireObject, requireText } from '../validate.js';
import type { WaitOptions } from '../wait.js';
import { compileFor } from './compile.js';
import { fingerprint, preludeDirectory } from './fingerprint.js';
import { standInDirectory } from './headers.js';
import { oldestArchOf } from './rtc.js';
import { archNumber, backendOf, ptxTargets } from './targets.js';

/** An image for the emulator is the host's own machine code, so each processor has its own. */
const EMULATOR_ENDING = process.arch === 'x64' ? 'so' : `${process.arch}.so`;

interface KernelFile {
  readonly source: string;
  readonly options: { readonly name: string; readonly includeDirs: string[] };
  /** Where its image for a target is kept. The name holds the source's fingerprint, so a stale one is never found. */
  prebuiltPath(target: string): string;
}

export function pathOf(name: string, location: string | URL): string {
  if (!(location instanceof URL)) return resolve(requireText(name, location));
  try {
    return fileURLToPath(location);
  } catch {
    throw invalid(name, "a path, or a local file's URL", location.href);
  }
}

async function readKernelFile(path: string): Promise<KernelFile> {
  const source = await readText(path).catch((cause: unknown) => {
    const code = cause instanceof InputError && cause.code === 'not-text' ? 'invalid-argument' : 'not-found';
    throw new GpuError(code, `The kernel file could not be read: ${messageOf(cause)}`, { cause });
  });
  const [directory, name] = [dirname(path), basename(path)];
  const stamp =
    fingerprint(source, [directory, preludeDirectory(), standInDirectory()], null)?.slice(0, 12) ??
    'unstamped';
  return {
    source,
    options: { name, includeDirs: [directory] },
    prebuiltPath: (target) =>
      join(
        directory,
        'prebuilt',
        `${name}.${stamp}.${target}.${target === emulatorArch ? EMULATOR_ENDING : 'ptx'}`,
      ),
  };
}

/** The targets for which a file has PTX that is up to date, the oldest first. */
async function prebuiltPtxTargets(file: KernelFile): Promise<string[]> {
  const names = await readdir(dirname(file.prebuiltPath(emulatorArch))).catch(() => []);
  const built = names.flatMap((name) => {
    const ptx = /compute_\d+(?=\.ptx$)/.exec(name)?.[0];
    return ptx && name === basename(file.prebuiltPath(ptx)) ? ptx : [];
  });
  return built.sort((a, b) => archNumber(a) - archNumber(b));
}

async function prebuiltTargetFor(file: KernelFile, target: string): Promise<string | undefined> {
  const backend = backendOf(target);
  if (backend !== 'cuda') return backend === 'emulator' ? emulatorArch : undefined;
  return (await prebuiltPtxTargets(file)).findLast((ptx) => archNumber(ptx) <= archNumber(target));
}

/** A source file as the PTX that the most NVIDIA GPUs take: what `prebuildKernels` made of it, or else compiled now. */
export async function portablePtx(location: string | URL, options: WaitOptions = {}): Promise<Uint8Array> {
  const file = await readKernelFile(pathOf('file', location));
  const [oldest] = await prebuiltPtxTargets(file);
  if (oldest) return readFile(file.prebuiltPath(oldest));
  // Every NVRTC that we support builds for this target.
  return compileFor(file.source, 'compute_75', { ...options, ...file.options });
}

/** A source file's image for a device: the prebuilt one if there is one that suits, or else a compiled one. */
export async function imageOfKernelFile(
  location: string | URL,
  target: string,
  options: WaitOptions,
  runtime: string,
): Promise<Uint8Array> {
  const file = await readKernelFile(pathOf('file', location));
  const portable = await prebuiltTargetFor(file, target);
  const prebuilt = portable && (await readFile(file.prebuiltPath(portable)).catch(() => undefined));
  return prebuilt || compileFor(file.source, target, { ...options, ...file.options }, runtime);
}

/**
 * Builds each `*.hip` file of a folder into its `prebuilt` subfolder, so that `device.loadKernels` needs no
 * compiler on the emulator, nor on NVIDIA. The PTX is built only where NVRTC is installed; an older NVRTC gives
 * PTX that older drivers and GPUs take. On AMD, hiprtc always comes with the runtime.
 *
 * @param options - `alsoFor` adds PTX for architectures beside 70 and 90, such as 80, for code that differs on them.
 * @returns The files written.
 */
export async function prebuildKernels(
  directory: string | URL,
  options: { readonly alsoFor?: readonly number[] } = {},
): Promise<string[]> {
  const { alsoFor = [] } = requireObject('options', options);
  if (!Array.isArray(alsoFor) || !alsoFor.every(Number.isInteger))
    throw invalid('alsoFor', 'an array of architectures such as 80', alsoFor);
  const root = pathOf('directory', directory);
  // The NVRTC of a wheel often lacks headers that a toolkit has, so a build does not pick one up unasked.
  const nvrtc = findInstalledCompiler('cuda');
  const targets = [emulatorArch, ...(nvrtc ? ptxTargets(await oldestArchOf(nvrtc), alsoFor) : [])];
  const images = new Map<string, Uint8Array>();
  const entries = await readdir(root).catch((cause: unknown) => {
    throw new GpuError('not-found', `The folder of kernels could not be read: ${messageOf(cause)}`, {
      cause,
    });
  });
  for (const name of entries.filter((entry) => entry.endsWith('.hip'))) {
    const file = await readKernelFile(join(root, name));
    await Promise.all(
      targets.map(async (target) =>
        images.set(file.prebuiltPath(target), await compileFor(file.source, target, file.options)),
      ),
    );
  }
  await rm(join(root, 'prebuilt'), { recursive: true, force: true });
  await mkdir(join(root, 'prebuilt'));
  for (const [path, image] of images) await writeFile(path, image);
  return [...images.keys()];
}
