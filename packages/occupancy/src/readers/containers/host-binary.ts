import {
  BUNDLE_MAGIC,
  corrupt,
  Elf,
  hasText,
  SECTION_TYPE,
  u16,
  u32,
  type ByteSource,
  type Part,
  type Section,
} from '@gpu/core/binary';

export const WINDOWS_MAGIC = 'MZ';

const PE_SECTION_BYTES = 40;

/** The sections of an ELF executable, library or object that hold GPU code. */
export function* elfSections(source: ByteSource): Generator<Part> {
  const elf = new Elf(source);
  const named = (prefix: string): Section[] =>
    elf.sections.filter(
      (section) => section.type !== SECTION_TYPE.noBits && section.size > 0 && elf.named(section, prefix),
    );
  const fatbins = named('.nv_fatbin\0');
  const bundles = named('.hip_fatbin\0');
  // A linked program keeps the inputs of its device link beside the output. Only the output runs.
  const sections = [
    ...(fatbins.length > 0 ? fatbins : named('__nv_relfatbin\0')),
    ...(bundles.length > 0 ? bundles : [...named(`${BUNDLE_MAGIC}hip`), ...named(`${BUNDLE_MAGIC}openmp`)]),
    ...named('.llvm.offloading\0'),
  ];
  for (const section of sections) {
    const contents = elf.slice(section);
    yield { source: contents, label: `section at byte ${contents.start}` };
  }
}

/** The same for a Windows `.exe` or `.dll`, whose section names are cut to eight characters. */
export function* windowsSections(source: ByteSource): Generator<Part> {
  const start = u32(source.read(0x3c, 4, 'the DOS header'), 0);
  const header = source.read(start, 24, 'the PE header');
  if (!hasText(header, 0, 'PE\0\0')) throw corrupt('it starts as a Windows program but has no PE header');
  const table = source.read(
    start + 24 + u16(header, 20),
    u16(header, 6) * PE_SECTION_BYTES,
    'the PE section table',
  );
  let end = 0;
  for (let at = 0; at < table.length; at += PE_SECTION_BYTES) {
    if (!hasText(table, at, '.nv_fatb') && !hasText(table, at, '.hip_fat')) continue;
    const [offset, size] = [u32(table, at + 20), Math.min(u32(table, at + 8), u32(table, at + 16))];
    if (offset < end) throw corrupt('its PE sections overlap');
    end = offset + size;
    yield {
      source: source.slice(offset, size, 'a PE section'),
      label: `section at byte ${source.start + offset}`,
    };
  }
}
