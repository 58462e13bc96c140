import { u32, u64, unsupported, type ByteSource, type Container } from '@gpu/core/binary';

export const OFFLOAD_BINARY_MAGIC = '\x10\xff\x10\xad';

const HEADER_BYTES = 32;
const ENTRY_BYTES = 40;

/** What Clang's new offload driver, which OpenMP uses, leaves in `.llvm.offloading`: one image and its options. */
export function openOffloadBinary(source: ByteSource, start: number): Container {
  const header = source.read(start, HEADER_BYTES, 'an offload binary');
  if (u32(header, 4) !== 1) throw unsupported(`version ${u32(header, 4)} of LLVM's offload binary`);
  const whole = source.slice(start, u64(header, 8), 'an offload binary');
  const entry = whole.read(u64(header, 16), ENTRY_BYTES, 'the entry of an offload binary');
  const image = whole.slice(u64(entry, 24), u64(entry, 32), 'the image of an offload binary');
  return { size: whole.size, parts: [{ source: image, label: `offload image at byte ${image.start}` }] };
}
