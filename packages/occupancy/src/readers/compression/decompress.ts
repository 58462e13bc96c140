import { type ByteSource, memorySource, peek } from '../byte-source.js';
import type { Packing } from '../containers/part.js';
import { corrupt } from '../findings.js';
import { MAX_BUNDLE_BYTES, MAX_IMAGE_BYTES, requireSize, SMALL_IMAGE_BYTES } from '../limits.js';
import { StreamSource, wrongSize } from './stream-source.js';
import { zstdFrame } from './zstd-frame.js';

const MAX_LZ4_RATIO = 255;
const MAX_ZLIB_RATIO = 1032;
const ZLIB_INPUT_BYTES = 2 ** 14;
const ZSTD_INPUT_BYTES = 2 ** 16;

function* pieces(source: ByteSource, length: number): Generator<Uint8Array> {
  for (let offset = 0; offset < source.size; offset += length) yield peek(source, offset, length);
}

async function fromLz4(source: ByteSource, size: number): Promise<ByteSource> {
  if (size > source.size * MAX_LZ4_RATIO) throw wrongSize(size);
  requireSize('the compressed image', source.size, MAX_IMAGE_BYTES);
  const { default: lz4 } = await import('lz4js');
  const bytes = new Uint8Array(size);
  if (lz4.decompressBlock(peek(source, 0, source.size), bytes, 0, source.size, 0) !== size)
    throw wrongSize(size);
  return memorySource(bytes);
}

async function fromZlib(source: ByteSource, size: number): Promise<ByteSource> {
  if (size > source.size * MAX_ZLIB_RATIO) throw wrongSize(size);
  const { Unzlib } = await import('fflate');
  function* chunks(): Generator<Uint8Array> {
    const output: Uint8Array[] = [];
    const inflater = new Unzlib((chunk) => output.push(chunk));
    for (const piece of pieces(source, ZLIB_INPUT_BYTES)) {
      try {
        inflater.push(piece);
      } catch {
        throw corrupt('the compressed data is not valid zlib');
      }
      yield* output.splice(0);
    }
  }
  return new StreamSource(chunks(), size);
}

async function fromZstd(padded: ByteSource, size: number): Promise<ByteSource> {
  const small = Math.max(size, padded.size) <= SMALL_IMAGE_BYTES;
  const loaded = small ? memorySource(peek(padded, 0, padded.size)) : padded;
  const frame = zstdFrame(loaded);
  if (size > frame.maxContentSize || size !== (frame.contentSize ?? size)) throw wrongSize(size);
  const source = loaded.slice(0, frame.size, 'a zstd frame');
  const decoder = new (await import('zstddec/stream')).ZSTDDecoder();
  await decoder.init();
  if (small) {
    const bytes = decoder.decode(peek(source, 0, source.size), size);
    if (bytes.length !== size) throw wrongSize(size);
    return memorySource(bytes);
  }

  let fed = 0;
  function* input(): Generator<Uint8Array> {
    for (const piece of pieces(source, ZSTD_INPUT_BYTES)) {
      fed++;
      yield piece;
    }
  }
  function* chunks(): Generator<Uint8Array> {
    // At bad data the decoder does not throw: it yields nothing, for ever, from the same piece of input.
    let stalledAt = 0;
    try {
      for (const chunk of decoder.decodeStreaming(input())) {
        if (chunk.length > 0) yield chunk;
        else if (stalledAt === fed) break;
        else stalledAt = fed;
      }
    } catch {
      throw wrongSize(size);
    }
  }
  return new StreamSource(chunks(), size);
}

const DECOMPRESSORS = { lz4: fromLz4, zlib: fromZlib, zstd: fromZstd };

/** Calls `use` with the decompressed bytes. Each decompressor is loaded when it is first needed. */
export async function withDecompressed(
  packed: ByteSource,
  { method, size, bundle }: Packing,
  use: (source: ByteSource) => Promise<void>,
): Promise<void> {
  requireSize('its decompressed size', size, bundle ? MAX_BUNDLE_BYTES : MAX_IMAGE_BYTES);
  if (size === 0) throw corrupt('its decompressed size is 0');
  const source = await DECOMPRESSORS[method](packed, size);
  if (!(source instanceof StreamSource)) return use(source);
  const streamed = bundle && size > SMALL_IMAGE_BYTES;
  await use(streamed ? source : source.slice(0, size, 'the decompressed data'));
  source.finish();
}
