import { Elf, memorySource, SECTION_TYPE, u32, u64 } from '@gpu/core/binary';

const RELOCATIONS_WITH_ADDENDS = 4;
const RELOCATION_BYTES = 24;
const FUNCTION = 2;

/** `Kernel::entry` in include/emulator/registration.h. */
const KERNEL_POINTER = /^_ZN10__emulator6Kernel.*5entryE$/;

/** For each pointer of an image whose symbol matches, the symbol of the function that it points at. */
export function functionsAt(image: Uint8Array, pointers: RegExp): Map<string, string> {
  const elf = new Elf(memorySource(image));
  const table = elf.symbols();
  const [wanted, functions] = [new Map<number, string>(), new Map<number, string>()];
  for (let index = 0; index < table.count; index++) {
    const symbol = table.at(index);
    const name = table.name(symbol);
    // A name with a dot is an alias of the compiler's.
    if (symbol.type === FUNCTION && !name.includes('.')) functions.set(symbol.value, name);
    else if (pointers.test(name)) wanted.set(symbol.value, name);
  }
  const found = new Map<string, string>();
  for (const section of elf.sections) {
    if (section.type !== RELOCATIONS_WITH_ADDENDS) continue;
    if (elf.section(section.link).type !== SECTION_TYPE.dynamicSymbols) continue;
    const entries = elf.contents(section);
    for (let at = 0; at < entries.length; at += RELOCATION_BYTES) {
      const pointer = wanted.get(u64(entries, at));
      // The image is linked with -Bsymbolic, so the addend is the whole address.
      const target = pointer && functions.get(u32(entries, at + 16));
      if (target) found.set(pointer, target);
    }
  }
  return found;
}

/** The symbols of the kernels in an image from `compileKernels`. */
export function kernelSymbols(image: Uint8Array): string[] {
  return [...functionsAt(image, KERNEL_POINTER).values()];
}
