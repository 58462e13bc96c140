import { roundUp } from '@gpu/core';
import { corrupt, hasText, SECTION_TYPE, u32, type Elf } from '@gpu/core/binary';
import type { KernelInfo } from '../kernel-info.js';

export type KernelFields = KernelInfo['stated'];

const NOTE_HEADER_BYTES = 12;
const NOTE_METADATA = 32;

/** A code object linked from several objects, as Tensile's are, has one metadata note for each. */
function* metadataNotes(elf: Elf): Generator<Uint8Array> {
  for (const section of elf.sections) {
    if (section.type !== SECTION_TYPE.note) continue;
    const bytes = elf.contents(section);
    for (let at = 0; at + NOTE_HEADER_BYTES <= bytes.length;) {
      const start = at + NOTE_HEADER_BYTES + roundUp(u32(bytes, at), 4);
      const length = u32(bytes, at + 4);
      if (start + length > bytes.length) throw corrupt('an ELF note is longer than its section');
      if (u32(bytes, at + 8) === NOTE_METADATA && hasText(bytes, at + NOTE_HEADER_BYTES, 'AMDGPU\0')) {
        yield bytes.subarray(start, start + length);
      }
      at = start + roundUp(length, 4);
    }
  }
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Every field except the list of arguments, which is not a resource and would be most of the output. */
function kernelFields(entry: unknown): KernelFields {
  if (!isMap(entry)) throw corrupt("a kernel's metadata is not a map");
  const fields: KernelFields = {};
  for (const [key, value] of Object.entries(entry)) {
    if (typeof value === 'number' || typeof value === 'string' || typeof value === 'boolean')
      fields[key] = value;
    else if (key !== '.args' && Array.isArray(value) && value.every((item) => typeof item === 'number')) {
      fields[key] = value;
    }
  }
  return fields;
}

/** The MessagePack metadata of a code object. */
export async function readMetadata(elf: Elf): Promise<{ kernels: KernelFields[]; target?: string }> {
  const { decode } = await import('@msgpack/msgpack');
  const kernels: KernelFields[] = [];
  let target: string | undefined;
  let found = false;
  for (const note of metadataNotes(elf)) {
    let root: unknown;
    try {
      root = decode(note, { maxArrayLength: note.length, maxMapLength: note.length });
    } catch {
      throw corrupt("the code object's metadata is not valid MessagePack");
    }
    const listed = isMap(root) && root['amdhsa.kernels'];
    if (!isMap(root) || !Array.isArray(listed))
      throw corrupt("the code object's metadata has no list of kernels");
    for (const entry of listed) kernels.push(kernelFields(entry));
    if (typeof root['amdhsa.target'] === 'string') target = root['amdhsa.target'];
    found = true;
  }
  if (!found) throw corrupt('the code object has no metadata note');
  return { kernels, target };
}
