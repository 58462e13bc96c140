/** @internal */ export { fileError } from './files/file-error.js';
export { compareStored } from './files/compare-stored.js';
export { readDocument, readStored, type ReadOptions, type StoredDocument } from './files/read-document.js';
export { readText } from './files/read-text.js';
export { writeAtomic } from './files/write-atomic.js';
