import { GpuError } from '@gpu/core';
import { BUNDLE_MAGIC } from './driver/hip-bundle.js';

/** Drivers take a module's bytes with no length, and trust the sizes inside them. This reads those sizes first. */

const ELF = {
  magic: '\x7fELF',
  noBits: 8,
  symbolTable: 2,
  sectionBytes: 64,
  symbolBytes: 24,
  cudaMachine: 190,
} as const;
const CUDA_MANAGED_SYMBOL = 4;
const FATBIN = { magic: 0xba55ed50, ptx: 1, cubin: 2, leastHeaderBytes: 48, compressed: 0xe000 } as const;

/** What the loader needs to know of an image. */
export interface ImageFacts {
  /** Loading it may allocate managed memory: it has a `__managed__` variable, or is compressed and so hides one. */
  readonly mayBeManaged: boolean;
}

function refuse(cause: string): never {
  throw new GpuError('invalid-image', `These bytes cannot be loaded as a module: ${cause}.`);
}

function part(image: Buffer, offset: number, bytes: number): Buffer {
  if (offset + bytes > image.length)
    refuse(`they are cut off at ${image.length} of at least ${offset + bytes} bytes`);
  return image.subarray(offset, offset + bytes);
}

function word(image: Buffer, offset: number): number {
  return Number(part(image, offset, 8).readBigUInt64LE());
}

function entries(table: Buffer, bytes: number): Buffer[] {
  return Array.from({ length: Math.floor(table.length / bytes) }, (_, index) =>
    part(table, index * bytes, bytes),
  );
}

function inspectElf(image: Buffer): ImageFacts {
  const header = part(image, 0, 64);
  if (header[4] !== 2 || header[5] !== 1) refuse('they are not a 64-bit little-endian ELF file');
  const segmentBytes = 56;
  for (const segment of entries(
    part(image, word(header, 32), header.readUInt16LE(56) * segmentBytes),
    segmentBytes,
  )) {
    part(image, word(segment, 8), word(segment, 32));
  }
  let mayBeManaged = image.includes('.managed\0');
  const isCubin = header.readUInt16LE(18) === ELF.cudaMachine;
  for (const section of entries(
    part(image, word(header, 40), header.readUInt16LE(60) * ELF.sectionBytes),
    ELF.sectionBytes,
  )) {
    const type = section.readUInt32LE(4);
    // A cubin's own section types may state a size in device memory, which takes no room in the file.
    if (type === ELF.noBits || (isCubin && type >= 0x70000000)) continue;
    const content = part(image, word(section, 24), word(section, 32));
    if (isCubin && type === ELF.symbolTable) {
      mayBeManaged ||= entries(content, ELF.symbolBytes).some(
        (symbol) => (symbol[5]! & CUDA_MANAGED_SYMBOL) !== 0,
      );
    }
  }
  return { mayBeManaged };
}

function inspectBundle(image: Buffer): ImageFacts {
  let at = BUNDLE_MAGIC.length + 8;
  let mayBeManaged = false;
  for (let left = word(image, BUNDLE_MAGIC.length); left > 0; left--) {
    const code = part(image, word(image, at), word(image, at + 8));
    at += 24 + part(image, at + 24, word(image, at + 16)).length;
    if (code.toString('latin1', 0, 4) === ELF.magic) mayBeManaged ||= inspectElf(code).mayBeManaged;
  }
  return { mayBeManaged };
}

function inspectPtx(text: Buffer): ImageFacts {
  return { mayBeManaged: /\.attribute\s*\([^)]*\.managed/.test(text.toString('latin1')) };
}

/** Its entries are one source built for several targets, so those that are not compressed speak for all. */
function inspectFatbin(image: Buffer): ImageFacts {
  const body = part(image, image.readUInt16LE(6), word(image, 8));
  const readable: ImageFacts[] = [];
  for (let at = 0; at < body.length;) {
    const header = part(body, at, FATBIN.leastHeaderBytes);
    const headerBytes = Math.max(header.readUInt32LE(4), header.length);
    const content = part(body, at + headerBytes, word(header, 8));
    at += headerBytes + content.length;
    if (header.readUInt32LE(40) & FATBIN.compressed) continue;
    if (header.readUInt16LE() === FATBIN.cubin) readable.push(inspectElf(content));
    if (header.readUInt16LE() === FATBIN.ptx) readable.push(inspectPtx(content));
  }
  return { mayBeManaged: readable.length === 0 || readable.some((facts) => facts.mayBeManaged) };
}

/** Refuses bytes that are no module, or are cut off. */
export function inspectImage(image: Buffer): ImageFacts {
  const start = image.toString('latin1', 0, BUNDLE_MAGIC.length);
  if (start.startsWith(ELF.magic)) return inspectElf(image);
  if (start === BUNDLE_MAGIC) return inspectBundle(image);
  if (start.startsWith('CCOB')) {
    const version = part(image, 4, 2).readUInt16LE();
    if (version > 1) part(image, 0, version === 2 ? part(image, 8, 4).readUInt32LE() : word(image, 8));
    return { mayBeManaged: true };
  }
  if (image.length >= 16 && image.readUInt32LE() === FATBIN.magic) return inspectFatbin(image);
  if (image.includes('.version') && image.includes('.target')) return inspectPtx(image);
  return refuse('they are not a code object, an offload bundle, a cubin, a fatbin or PTX');
}
