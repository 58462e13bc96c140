/** Drivers take a module's bytes with no length, and trust the sizes inside them. This reads those sizes first. */
import { GpuError, InputError } from '@gpu/core';
import {
  BUNDLE_MAGIC,
  COMPRESSED_BUNDLE_MAGIC,
  Elf,
  ELF_MAGIC,
  FATBIN_MAGIC,
  hasText,
  MACHINE_CUDA,
  memorySource,
  openBundle,
  openCompressedBundle,
  openFatbin,
  peek,
  ptxTarget,
  SECTION_TYPE,
  type ByteSource,
} from '@gpu/core/binary';

/** The flag in a cubin's symbol for a `__managed__` variable. AMD's compiler ends such a symbol's name instead. */
const CUDA_MANAGED_SYMBOL = 4;
const MANAGED_NAME_ENDING = '.managed\0';

/** What the loader needs to know of an image. */
export interface ImageFacts {
  /** Loading it may allocate managed memory: it has a `__managed__` variable, or is compressed and so hides one. */
  readonly mayBeManaged: boolean;
}

function bufferOf(source: ByteSource): Buffer {
  const { buffer, byteOffset, length } = peek(source, 0, source.size);
  return Buffer.from(buffer, byteOffset, length);
}

function elfIsManaged(source: ByteSource): boolean {
  const elf = new Elf(source);
  elf.requireWhole();
  const tables =
    elf.machine === MACHINE_CUDA ? elf.sections.filter(({ type }) => type === SECTION_TYPE.symbols) : [];
  for (const symbols of tables.map((section) => elf.symbols(section))) {
    for (let index = 0; index < symbols.count; index++) {
      if (symbols.at(index).other & CUDA_MANAGED_SYMBOL) return true;
    }
  }
  return bufferOf(source).includes(MANAGED_NAME_ENDING);
}

function ptxIsManaged(source: ByteSource): boolean {
  return /\.attribute\s*\([^)]*\.managed/.test(bufferOf(source).toString('latin1'));
}

function bundleIsManaged(source: ByteSource): boolean {
  const codes = [...openBundle(source, 0, true).parts].map((part) => part.source);
  return codes.map((code) => hasText(peek(code, 0, 4), 0, ELF_MAGIC) && elfIsManaged(code)).includes(true);
}

/** Its entries are one source built for several targets, so those that are not compressed speak for all. */
function fatbinIsManaged(source: ByteSource): boolean {
  const answers = [...openFatbin(source, 0).parts].flatMap(
    ({ source, compressed, intermediate, unknown }) => {
      if (compressed || unknown) return [];
      if (!intermediate) return elfIsManaged(source);
      return intermediate.language === 'PTX' ? ptxIsManaged(source) : [];
    },
  );
  return answers.length === 0 || answers.includes(true);
}

function mayBeManaged(image: Buffer): boolean {
  const source = memorySource(image);
  if (hasText(image, 0, ELF_MAGIC)) return elfIsManaged(source);
  if (hasText(image, 0, BUNDLE_MAGIC)) return bundleIsManaged(source);
  if (hasText(image, 0, FATBIN_MAGIC)) return fatbinIsManaged(source);
  if (hasText(image, 0, COMPRESSED_BUNDLE_MAGIC)) {
    openCompressedBundle(source, 0);
    return true;
  }
  if (ptxTarget(source, source.size)) return ptxIsManaged(source);
  throw new InputError(
    'unsupported-format',
    'they are not a code object, an offload bundle, a cubin, a fatbin or PTX',
  );
}

/** Refuses bytes that are no module, or are cut off. */
export function inspectImage(image: Buffer): ImageFacts {
  try {
    return { mayBeManaged: mayBeManaged(image) };
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new GpuError('invalid-image', `These bytes cannot be loaded as a module: ${cause.message}.`, {
      cause,
    });
  }
}
