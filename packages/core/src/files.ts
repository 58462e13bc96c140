export { accessing, fileError } from './files/file-error.js';
export {
  cacheFolder,
  listFiles,
  makeFolder,
  makeTemporaryFolder,
  type ListedFile,
  type ListOptions,
} from './files/folders.js';
export { nativeFile } from './files/native-file.js';
export { readBytes, readSystemFile, readText } from './files/read-text.js';
export { refuseToOverwrite, writeAtomic } from './files/write-atomic.js';
