export { decodeText } from './text/decode-text.js';
export { parseJson, refuseNewerSchema, type JsonFile } from './text/parse-json.js';
