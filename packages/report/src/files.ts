export { compareStored } from './files/compare-stored.js';
export { readDocument, readStored, type ReadOptions, type StoredDocument } from './files/read-document.js';
export { readYaml } from './files/read-yaml.js';

// These belong to @gpu/core/files, and were first released here.
export { readText, writeAtomic } from '@gpu/core/files';
