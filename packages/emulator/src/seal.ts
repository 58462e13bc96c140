/** `kAbiVersion` in include/emulator/abi.h. */
const ABI_VERSION = 1;

/**
 * Marks a shared object as the emulator's, in the padding of its ELF identification: "EM", the ABI version, and
 * an FNV-1a hash of all that follows. The loader runs an image's code, so it refuses a foreign or damaged one.
 */
export function seal(object: Uint8Array): Uint8Array {
  const image = new Uint8Array(object);
  let hash = 0x811c9dc5;
  for (const byte of image.subarray(16)) hash = Math.imul(hash ^ byte, 0x01000193);
  image.set([0x45, 0x4d, ABI_VERSION], 9);
  new DataView(image.buffer).setInt32(12, hash, true);
  return image;
}
