export { fileError } from './files/file-error.js';
export { readText } from './files/read-text.js';
export { writeAtomic } from './files/write-atomic.js';
