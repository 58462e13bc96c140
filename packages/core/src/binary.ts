// Bytes that are read by ranges, and their fields
export * from './binary/byte-source.js';
export * from './binary/fields.js';
export * from './binary/errors.js';

// Cubins, code objects and PTX
export * from './binary/elf.js';
export * from './binary/ptx.js';

// The containers that hold them
export type * from './binary/part.js';
export * from './binary/fatbin.js';
export * from './binary/offload-bundle.js';
export * from './binary/zstd-frame.js';
