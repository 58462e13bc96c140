import { peek, type ByteSource } from './byte-source.js';
import { utf8 } from './fields.js';

const COMMENTS = /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|^[ \t]*#.*/gm;
const HEADER = /^\s*\.version\s+[\d.]+\s+\.target\s[\w\s,]*?\b((?:sm|compute)_\w+)/;

/** The target of PTX, which states it after its version and any comments. It is undefined for any other bytes. */
export function ptxTarget(source: ByteSource, maxHeaderBytes: number): string | undefined {
  return HEADER.exec(utf8(peek(source, 0, maxHeaderBytes)).replace(COMMENTS, ''))?.[1];
}
