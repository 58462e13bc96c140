import { corrupt, parseTarget, unsupported, type Elf, type ElfSymbol, type Target } from '@gpu/core/binary';
import { dimensionsOf, isU32, type KernelInfo, type KernelOrigin } from '../kernel-info.js';
import { DESCRIPTOR_BYTES, grantedResources } from './kernel-descriptor.js';
import { type KernelFields, readMetadata } from './metadata.js';
import { amdSpills } from './spills.js';
import { ABI_V3, headerTarget } from './target.js';

const OS_HSA = 64;
const ABI_V6 = 4;
const SYMBOL_OBJECT = 1;

function count(fields: KernelFields, key: string, fallback?: number): number {
  const value = fields[key] ?? fallback;
  if (!isU32(value)) throw corrupt(`a kernel's metadata has no valid ${key}`);
  return value;
}

function describeKernel(
  stated: KernelFields,
  descriptor: Uint8Array,
  target: Target,
  origin: KernelOrigin,
): KernelInfo {
  const name = stated['.name'];
  const waveSize = stated['.wavefront_size'];
  if (typeof name !== 'string') throw corrupt("a kernel's metadata has no name");
  if (waveSize !== 32 && waveSize !== 64) throw corrupt("a kernel's wave size is neither 32 nor 64");
  const block = dimensionsOf(stated['.reqd_workgroup_size']);
  const cluster = dimensionsOf(stated['.cluster_dims']);
  const maxBlockSize = count(stated, '.max_flat_workgroup_size', 0);
  return {
    name,
    ...target,
    ...grantedResources(descriptor, target.arch, {
      vgprs: count(stated, '.vgpr_count'),
      agprs: count(stated, '.agpr_count', 0),
      sgprs: count(stated, '.sgpr_count'),
      waveSize,
    }),
    waveSize,
    ...(block && { blockSize: block[0] * block[1] * block[2] }),
    ...(maxBlockSize > 0 && { maxBlockSize }),
    ...(cluster && { requiredClusterSize: cluster }),
    scratchBytes: count(stated, '.private_segment_fixed_size'),
    ...amdSpills(count(stated, '.vgpr_spill_count', 0), count(stated, '.sgpr_spill_count', 0)),
    origin,
    stated,
  };
}

/** The kernels of an AMD code object, version 3 to 6. */
export async function readCodeObject(elf: Elf, origin: KernelOrigin): Promise<KernelInfo[]> {
  if (elf.osAbi !== OS_HSA) throw unsupported('an AMD code object for graphics (not for HSA)');
  if (elf.abiVersion < ABI_V3 || elf.abiVersion > ABI_V6) {
    throw unsupported(`AMD code object version ${elf.abiVersion + 2}`);
  }
  const metadata = await readMetadata(elf);
  const target = headerTarget(elf) ?? parseTarget(metadata.target ?? '');
  if (!target) throw unsupported(`AMD processor number ${elf.flags & 0xff}`);

  const symbols = elf.symbols();
  const objects = new Map<unknown, ElfSymbol>();
  for (let index = 0; index < symbols.count; index++) {
    const symbol = symbols.at(index);
    if (symbol.type === SYMBOL_OBJECT) objects.set(symbols.name(symbol), symbol);
  }
  return metadata.kernels.map((stated) => {
    const symbol = objects.get(stated['.symbol']);
    if (!symbol) throw corrupt('a kernel has no descriptor');
    const section = elf.section(symbol.section);
    const descriptor = elf.read(
      section,
      symbol.value - section.address,
      DESCRIPTOR_BYTES,
      'a kernel descriptor',
    );
    return describeKernel(stated, descriptor, target, origin);
  });
}
