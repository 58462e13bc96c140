/** What a compiled HIP program hands to the runtime: a wrapper that points at an offload bundle. */

/** The wrapper's first two 32-bit words. The bundle's address follows them. */
export const FAT_BINARY_WRAPPER = { magic: 0x48495046, version: 1 } as const;

/** The start of an offload bundle. */
export const BUNDLE_MAGIC = '__CLANG_OFFLOAD_BUNDLE__';

/** The bundle's one code object is a page into it. */
const CODE_OFFSET = 4096;

/** Puts a bare code object in an offload bundle. Any other image is one already. */
export function bundleOf(image: Buffer, target: string): Buffer {
  if (image.toString('latin1', 0, 4) !== '\x7fELF') return image;
  const id = `hipv4-amdgcn-amd-amdhsa--${target}`;
  const header = Buffer.alloc(CODE_OFFSET);
  let at = header.write(BUNDLE_MAGIC);
  for (const word of [1, CODE_OFFSET, image.length, id.length])
    at = header.writeBigUInt64LE(BigInt(word), at);
  header.write(id, at);
  return Buffer.concat([header, image]);
}
