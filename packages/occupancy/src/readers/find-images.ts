import { InputError } from '@gpu/core';
import { unsupported, type Part } from '@gpu/core/binary';
import { archiveMembers } from './containers/archive.js';
import { elfSections, windowsSections } from './containers/host-binary.js';
import { seriesParts } from './containers/series.js';
import { type Scan, recordProblem } from './scan.js';
import { detectFormat, type Format } from './formats.js';
import type { ReadOptions } from './kernel-info.js';
import { MAX_DEPTH } from './limits.js';

/** A cubin, a code object, or something compressed: what takes time to read, and so may go to a worker. */
export interface Image extends Part {
  /** How many containers lie around it. */
  depth: number;
}

export interface Search {
  scan: Scan;
  wanted?: ReadOptions['arch'];
}

function contents(outer: Image, kind: Format['kind'], { scan }: Search): Iterable<Part> {
  if (kind === 'archive') return archiveMembers(outer.source);
  if (kind === 'host-elf') return elfSections(outer.source);
  if (kind === 'windows') return windowsSections(outer.source);
  return seriesParts(outer.source, (error, inHeader) => {
    // A file that was cut short is refused whole, so that a gate cannot pass on half of it.
    if (outer.depth === 0 && inHeader && error instanceof InputError && error.code === 'truncated-binary')
      throw error;
    recordProblem(scan, error, outer.label);
  });
}

/**
 * The images in a part, found from headers alone. Damage to the part itself is thrown; damage further in is
 * recorded, and the search goes on.
 */
export function* findImages(outer: Image, search: Search): Generator<Image> {
  const { scan, wanted } = search;
  if (outer.depth > MAX_DEPTH) {
    throw new InputError('nested-too-deep', `containers are nested more than ${MAX_DEPTH} deep`);
  }
  if (outer.intermediate) return void scan.intermediate.push(outer.intermediate);
  if (outer.arch && wanted && !wanted(outer.arch)) return void (scan.filtered = true);
  if (outer.unknown) throw unsupported(outer.unknown);
  if (outer.packing) return yield outer;

  const format = detectFormat(outer.source);
  if (format.kind === 'image') return yield outer;
  if (format.kind === 'intermediate') return void scan.intermediate.push(format.code);
  if (outer.optional && (format.kind === 'unknown' || format.kind === 'foreign')) return;

  // What is unknown may be a series whose first container is damaged, and whose others can be read.
  yield* findInParts(contents(outer, format.kind, search), outer, search);
}

/** The images in the parts of `outer`. Damage to a part is recorded. */
export function* findInParts(parts: Iterable<Part>, outer: Image, search: Search): Generator<Image> {
  for (const part of parts) {
    const member = part.member ?? outer.member;
    const label = member && !part.member ? `${member}: ${part.label}` : part.label;
    try {
      yield* findImages({ ...part, member, label, depth: outer.depth + 1 }, search);
    } catch (error) {
      recordProblem(search.scan, error, label);
    }
  }
}
