// Bytes that are read by ranges, and their fields
export {
  memorySource,
  peek,
  pieces,
  rangedSource,
  requireRange,
  search,
  skipZeros,
  type ByteSource,
  type ReadAt,
} from './binary/byte-source.js';
export { hasText, u8, u16, u32, u64, utf8 } from './binary/fields.js';
export { corrupt, MAX_IMAGE_BYTES, requireSize, unsupported } from './binary/errors.js';

// Cubins and code objects
export {
  Elf,
  ELF_MAGIC,
  elfMachine,
  MACHINE_AMDGPU,
  MACHINE_CUDA,
  SECTION_TYPE,
  type ElfSymbol,
  type Section,
  type SymbolTable,
} from './binary/elf.js';

// The containers that hold them
export type { Container, IntermediateCode, Packing, Part } from './binary/part.js';
export { FATBIN_MAGIC, openFatbin } from './binary/fatbin.js';
export {
  BUNDLE_MAGIC,
  COMPRESSED_BUNDLE_MAGIC,
  openBundle,
  openCompressedBundle,
  parseTarget,
  soleBundleParts,
  type Target,
} from './binary/offload-bundle.js';
export { zstdFrame, type ZstdFrame } from './binary/zstd-frame.js';
