import type { Elf, Target } from '@gpu/core/binary';

/** `EF_AMDGPU_MACH`, the low byte of a code object's ELF flags, as LLVM 22 writes it. */
// prettier-ignore
const PROCESSORS: Record<number, string> = {
  0x20: '600', 0x21: '601', 0x3a: '602',
  0x22: '700', 0x23: '701', 0x24: '702', 0x25: '703', 0x26: '704', 0x3b: '705',
  0x28: '801', 0x29: '802', 0x2a: '803', 0x3c: '805', 0x2b: '810',
  0x2c: '900', 0x2d: '902', 0x2e: '904', 0x2f: '906', 0x30: '908', 0x31: '909', 0x3f: '90a', 0x32: '90c',
  0x40: '940', 0x4b: '941', 0x4c: '942', 0x4f: '950',
  0x33: '1010', 0x34: '1011', 0x35: '1012', 0x42: '1013',
  0x36: '1030', 0x37: '1031', 0x38: '1032', 0x39: '1033', 0x3e: '1034', 0x3d: '1035', 0x45: '1036',
  0x41: '1100', 0x46: '1101', 0x47: '1102', 0x44: '1103',
  0x43: '1150', 0x4a: '1151', 0x55: '1152', 0x58: '1153',
  0x48: '1200', 0x4e: '1201', 0x49: '1250', 0x5a: '1251',
  0x51: '9-generic', 0x5f: '9-4-generic', 0x52: '10-1-generic', 0x53: '10-3-generic',
  0x54: '11-generic', 0x59: '12-generic',
};

/** The ELF ABI version of code object v3. */
export const ABI_V3 = 1;

/** The target that the ELF header states; undefined for a processor newer than the table. */
export function headerTarget({ flags, abiVersion }: Elf): Target | undefined {
  const processor = PROCESSORS[flags & 0xff];
  if (!processor) return undefined;
  // Version 3 has a bit for each feature. Later ones have two: unsupported, any, off or on.
  const [sramecc, xnack] =
    abiVersion === ABI_V3
      ? [flags & 0x200 ? 3 : 0, flags & 0x100 ? 3 : 0]
      : [(flags >> 10) & 3, (flags >> 8) & 3];
  const feature = (name: string, setting: number): string =>
    setting < 2 ? '' : `:${name}${setting === 3 ? '+' : '-'}`;
  const arch = `gfx${processor}`;
  return { arch, target: arch + feature('sramecc', sramecc) + feature('xnack', xnack) };
}
