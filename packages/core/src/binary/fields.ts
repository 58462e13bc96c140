/** Little-endian fields of a binary record. Callers check the record's length; past its end a field reads as 0. */

/** The byte at `at`. */
export function u8(bytes: Uint8Array, at: number): number {
  return bytes[at] ?? 0;
}

/** The 16-bit word at `at`. */
export function u16(bytes: Uint8Array, at: number): number {
  return u8(bytes, at) | (u8(bytes, at + 1) << 8);
}

/** The 32-bit word at `at`. */
export function u32(bytes: Uint8Array, at: number): number {
  return (u16(bytes, at) | (u16(bytes, at + 2) << 16)) >>> 0;
}

/** The 64-bit word at `at`. It is inexact past 2^53, which is past the end of any file. */
export function u64(bytes: Uint8Array, at: number): number {
  const high = u32(bytes, at + 4);
  return high === 0 ? u32(bytes, at) : u32(bytes, at) + high * 2 ** 32;
}

/** Whether the bytes from `at` are the character codes of `text`. */
export function hasText(bytes: Uint8Array, at: number, text: string): boolean {
  for (let index = 0; index < text.length; index++) {
    if (bytes[at + index] !== text.charCodeAt(index)) return false;
  }
  return true;
}

const decoder = new TextDecoder();

/** The text in a range of bytes. */
export function utf8(bytes: Uint8Array, start = 0, end = bytes.length): string {
  return decoder.decode(bytes.subarray(start, end));
}
