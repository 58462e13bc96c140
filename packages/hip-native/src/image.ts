/** Drivers take a module's bytes with no length, and trust the sizes inside them. This reads those sizes first. */
import { GpuError, InputError } from '@gpu/core';
import {
  BUNDLE_MAGIC,
  COMPRESSED_BUNDLE_MAGIC,
  Elf,
  ELF_MAGIC,
  FATBIN_MAGIC,
  hasText,
  MACHINE_AMDGPU,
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
import { kernelSymbols } from '@gpu/emulator';

/** The flag in a cubin's symbol for a `__managed__` variable. AMD's compiler ends such a symbol's name instead. */
const CUDA_MANAGED_SYMBOL = 4;
const MANAGED_NAME_ENDING = '.managed\0';
/** The flag for a kernel. AMD's compiler gives each kernel a descriptor instead. */
const CUDA_KERNEL_SYMBOL = 0x10;
const AMD_DESCRIPTOR_ENDING = '.kd';

/** What the loader needs to know of an image. */
export interface ImageFacts {
  /** Loading it may allocate managed memory: it has a `__managed__` variable, or is compressed and so hides one. */
  readonly mayBeManaged: boolean;
  /** The symbols of its kernels, for all its targets. They are not known if it is compressed. */
  readonly kernels: readonly string[] | undefined;
}

const COMPRESSED: ImageFacts = { mayBeManaged: true, kernels: undefined };

function bufferOf(source: ByteSource): Buffer {
  const { buffer, byteOffset, length } = peek(source, 0, source.size);
  return Buffer.from(buffer, byteOffset, length);
}

function vendorKernels(elf: Elf): string[] {
  const table = elf.symbols();
  const symbols = Array.from({ length: table.count }, (_, index) => table.at(index));
  if (elf.machine === MACHINE_CUDA) {
    const defined = symbols.filter(({ other, section }) => other & CUDA_KERNEL_SYMBOL && section !== 0);
    return defined.map((symbol) => table.name(symbol));
  }
  const descriptors = symbols
    .map((symbol) => table.name(symbol))
    .filter((name) => name.endsWith(AMD_DESCRIPTOR_ENDING));
  return descriptors.map((name) => name.slice(0, -AMD_DESCRIPTOR_ENDING.length));
}

function hasManagedSymbol(elf: Elf): boolean {
  const tables =
    elf.machine === MACHINE_CUDA ? elf.sections.filter(({ type }) => type === SECTION_TYPE.symbols) : [];
  for (const symbols of tables.map((section) => elf.symbols(section))) {
    for (let index = 0; index < symbols.count; index++) {
      if (symbols.at(index).other & CUDA_MANAGED_SYMBOL) return true;
    }
  }
  return false;
}

function elfFacts(source: ByteSource): ImageFacts {
  const elf = new Elf(source);
  elf.requireWhole();
  const bytes = bufferOf(source);
  return {
    mayBeManaged: hasManagedSymbol(elf) || bytes.includes(MANAGED_NAME_ENDING),
    kernels: [MACHINE_CUDA, MACHINE_AMDGPU].includes(elf.machine) ? vendorKernels(elf) : kernelSymbols(bytes),
  };
}

function ptxFacts(source: ByteSource): ImageFacts {
  const text = bufferOf(source).toString('latin1');
  const entries = text.matchAll(/^[ \t]*(?:\.(?:visible|weak)\s+)?\.entry\s+([\w$]+)/gm);
  return {
    mayBeManaged: /\.attribute\s*\([^)]*\.managed/.test(text),
    kernels: Array.from(entries, ([, symbol]) => symbol!),
  };
}

function together(parts: readonly ImageFacts[]): ImageFacts {
  return {
    mayBeManaged: parts.some((part) => part.mayBeManaged),
    kernels: parts.flatMap((part) => part.kernels ?? []),
  };
}

function bundleFacts(source: ByteSource): ImageFacts {
  const codes = [...openBundle(source, 0, true).parts].map((part) => part.source);
  return together(codes.filter((code) => hasText(peek(code, 0, 4), 0, ELF_MAGIC)).map(elfFacts));
}

/** Its entries are one source built for several targets, so those that are not compressed speak for all. */
function fatbinFacts(source: ByteSource): ImageFacts {
  const parts = [...openFatbin(source, 0).parts].flatMap(({ source, compressed, intermediate, unknown }) => {
    if (compressed || unknown) return [];
    if (!intermediate) return elfFacts(source);
    return intermediate.language === 'PTX' ? ptxFacts(source) : [];
  });
  return parts.length > 0 ? together(parts) : COMPRESSED;
}

function factsOf(image: Buffer): ImageFacts {
  const source = memorySource(image);
  if (hasText(image, 0, ELF_MAGIC)) return elfFacts(source);
  if (hasText(image, 0, BUNDLE_MAGIC)) return bundleFacts(source);
  if (hasText(image, 0, FATBIN_MAGIC)) return fatbinFacts(source);
  if (hasText(image, 0, COMPRESSED_BUNDLE_MAGIC)) {
    openCompressedBundle(source, 0);
    return COMPRESSED;
  }
  if (ptxTarget(source, source.size)) return ptxFacts(source);
  throw new InputError(
    'unsupported-format',
    'they are not a code object, an offload bundle, a cubin, a fatbin or PTX',
  );
}

/** Refuses bytes that are no module, or are cut off. */
export function inspectImage(image: Buffer): ImageFacts {
  try {
    return factsOf(image);
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new GpuError('invalid-image', `These bytes cannot be loaded as a module: ${cause.message}.`, {
      cause,
    });
  }
}
