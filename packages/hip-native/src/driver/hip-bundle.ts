/** What a compiled HIP program hands to the runtime: a wrapper that points at an offload bundle. */
import { BUNDLE_MAGIC, ELF_MAGIC, hasText } from '@gpu/core/binary';

/** The wrapper's first two 32-bit words. The bundle's address follows them. */
export const FAT_BINARY_WRAPPER = { magic: 0x48495046, version: 1 } as const;

/** The bundle's one code object is a page into it. */
const CODE_OFFSET = 4096;

/** Puts a bare code object in an offload bundle. Any other image is one already. */
export function bundleOf(image: Buffer, target: string): Buffer {
  if (!hasText(image, 0, ELF_MAGIC)) return image;
  const id = `hipv4-amdgcn-amd-amdhsa--${target}`;
  const header = Buffer.alloc(CODE_OFFSET);
  let at = header.write(BUNDLE_MAGIC);
  for (const word of [1, CODE_OFFSET, image.length, id.length])
    at = header.writeBigUInt64LE(BigInt(word), at);
  header.write(id, at);
  return Buffer.concat([header, image]);
}
