import { SECTION_TYPE, u32, type Elf, type Section, type SymbolTable } from '@gpu/core/binary';

/** The sections of one function. Each names the function's code section in its `info`. */
export interface FunctionSections {
  code: Section;
  attributes?: Section;
  sharedBytes: number;
  localBytes: number;
  constants: { bank: number; bytes: number }[];
  /** Relocations of its constant banks, which is where texture and surface references are bound. */
  bindings?: Section;
}

const CONSTANT_PREFIX = '.nv.constant';

export function functionSections(elf: Elf): FunctionSections[] {
  const byCode = new Map<number, FunctionSections>();
  elf.sections.forEach((code, index) => {
    if (elf.named(code, '.text.')) byCode.set(index, { code, sharedBytes: 0, localBytes: 0, constants: [] });
  });
  for (const section of elf.sections) {
    const owner = byCode.get(section.info);
    if (!owner) {
      if (!elf.named(section, '.rel.nv.constant') && !elf.named(section, '.rela.nv.constant')) continue;
      const bound = byCode.get(elf.section(section.info).info);
      if (bound) bound.bindings = section;
    } else if (elf.named(section, '.nv.info.')) owner.attributes = section;
    else if (elf.named(section, '.nv.shared.')) owner.sharedBytes = section.size;
    else if (elf.named(section, '.nv.local.')) owner.localBytes = section.size;
    else if (elf.named(section, CONSTANT_PREFIX)) {
      owner.constants.push({ bank: elf.numberInName(section, CONSTANT_PREFIX.length), bytes: section.size });
    }
  }
  return [...byCode.values()];
}

const REFERENCE_TYPES: Record<number, 'TEXTURE' | 'SAMPLER' | 'SURFACE'> = {
  10: 'TEXTURE',
  11: 'SAMPLER',
  12: 'SURFACE',
};

/** How many texture, surface and sampler references a function uses. */
export function countReferences(
  elf: Elf,
  symbols: SymbolTable,
  bindings: Section,
): { TEXTURE: number; SURFACE: number; SAMPLER: number } {
  const counts = { TEXTURE: 0, SURFACE: 0, SAMPLER: 0 };
  const table = elf.contents(bindings);
  const step = bindings.type === SECTION_TYPE.relocations ? 16 : 24;
  for (let at = 0; at + step <= table.length; at += step) {
    const kind = REFERENCE_TYPES[symbols.at(u32(table, at + 12)).type];
    if (kind) counts[kind]++;
  }
  return counts;
}
