import {
  ELF_MAGIC,
  elfMachine,
  hasText,
  MACHINE_AMDGPU,
  MACHINE_CUDA,
  peek,
  ptxTarget,
  type ByteSource,
  type IntermediateCode,
} from '@gpu/core/binary';
import { ARCHIVE_MAGIC } from './containers/archive.js';
import { WINDOWS_MAGIC } from './containers/host-binary.js';
import { openerAt } from './containers/series.js';

/** What a file or a part is, going by its first bytes. */
export type Format =
  | { kind: 'image' | 'host-elf' | 'windows' | 'archive' | 'series' | 'unknown' }
  | { kind: 'intermediate'; code: IntermediateCode }
  | { kind: 'foreign'; name: string };

const HEAD_BYTES = 512;
/** Room for a licence in front of PTX. */
const PTX_HEADER_BYTES = 16 * 1024;

const INTERMEDIATE: [magic: string, language: IntermediateCode['language']][] = [
  ['BC\xc0\xde', 'LLVM bitcode'],
  ['\xde\xc0\x17\x0b', 'LLVM bitcode'],
  ['\x03\x02\x23\x07', 'SPIR-V'],
];

const FOREIGN: [magic: string, name: string][] = [
  ['!<thin>\n', 'a thin archive, which only names its members; give their folder instead'],
  ['PK\x03\x04', 'a zip file or Python wheel; unpack it and give the folder'],
  ['\x1f\x8b', 'compressed with gzip; unpack it first'],
  ['\xfd7zXZ\0', 'compressed with xz; unpack it first'],
  ['\x28\xb5\x2f\xfd', 'compressed with zstd; unpack it first'],
  ['\xcf\xfa\xed\xfe', 'a macOS binary, which holds no CUDA or HIP code'],
  ['version https://git-lfs', 'a Git LFS pointer; run `git lfs pull` to get the file itself'],
];

export function detectFormat(source: ByteSource): Format {
  const head = peek(source, 0, HEAD_BYTES);
  if (hasText(head, 0, ELF_MAGIC)) {
    return { kind: [MACHINE_CUDA, MACHINE_AMDGPU].includes(elfMachine(head)) ? 'image' : 'host-elf' };
  }
  if (openerAt(head, 0)) return { kind: 'series' };
  if (hasText(head, 0, ARCHIVE_MAGIC)) return { kind: 'archive' };
  if (hasText(head, 0, WINDOWS_MAGIC) && head.includes(0)) return { kind: 'windows' };
  for (const [magic, language] of INTERMEDIATE)
    if (hasText(head, 0, magic)) return { kind: 'intermediate', code: { language } };
  for (const [magic, name] of FOREIGN) if (hasText(head, 0, magic)) return { kind: 'foreign', name };
  const target = ptxTarget(source, PTX_HEADER_BYTES);
  return target ? { kind: 'intermediate', code: { language: 'PTX', target } } : { kind: 'unknown' };
}
