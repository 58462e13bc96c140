export { decodeText } from './text/decode-text.js';
export { parseJson, type JsonFile } from './text/parse-json.js';
