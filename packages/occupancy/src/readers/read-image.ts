import { corrupt, Elf, MACHINE_AMDGPU, MACHINE_CUDA, memorySource, soleBundleParts } from '@gpu/core/binary';
import { readCodeObject } from './amd/code-object.js';
import { withDecompressed } from './compression/decompress.js';
import { findInParts, type Image, type Search } from './find-images.js';
import { recordProblem } from './scan.js';
import { SMALL_IMAGE_BYTES } from './limits.js';
import { readCubin } from './nvidia/cubin.js';

async function readElf({ source, member, target }: Image, { scan }: Search, file?: string): Promise<void> {
  const small = source.size <= SMALL_IMAGE_BYTES;
  const elf = new Elf(small ? memorySource(source.read(0, source.size, 'an image')) : source);
  const place = { ...(file !== undefined && { file }), ...(member !== undefined && { member }) };
  const cubin = elf.machine === MACHINE_CUDA;
  if (!cubin && elf.machine !== MACHINE_AMDGPU) throw corrupt('it is an ELF file, but not for a GPU');
  const kernels = cubin
    ? readCubin(elf, { ...place, format: 'cubin', ...(elf.relocatable && { unlinked: true }) }, target)
    : await readCodeObject(elf, { ...place, format: 'code-object' });
  scan.machineCode = true;
  for (const kernel of kernels) scan.kernels.push(kernel);
}

/** Adds the kernels of an image to the scan, or else why it cannot be read. */
export async function readImage(image: Image, search: Search, file?: string): Promise<void> {
  try {
    const { packing } = image;
    if (!packing) return await readElf(image, search, file);
    await withDecompressed(image.source, packing, async (source) => {
      if (!packing.bundle) return readElf({ ...image, source }, search, file);
      for (const inner of findInParts(soleBundleParts(source), image, search))
        await readImage(inner, search, file);
    });
  } catch (error) {
    recordProblem(search.scan, error, image.label);
  }
}
