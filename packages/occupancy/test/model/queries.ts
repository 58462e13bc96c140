import fc from 'fast-check';
import { ARCHITECTURES } from '../../src/model/architectures.js';

const often = (usual, rest) => fc.oneof(fc.constant(usual), rest);
const between = (min, max) => fc.noBias(fc.integer({ min, max }));

/** Valid queries on one architecture, from those that fill a unit to those that cannot launch. */
export function queriesOn(arch) {
  const bytes = (max) => fc.oneof(fc.constant(0), between(0, 8192), between(0, max));
  const vendor =
    arch.vendor === 'nvidia'
      ? { barriers: often(1, between(0, 16)), carveout: often(-1, between(0, 100)) }
      : {
          agprs: arch.agprs === 'none' ? fc.constant(0) : often(0, between(0, 256)),
          sgprs: between(0, 102),
          waveSize: arch.rdna ? fc.constantFrom(32, 64) : fc.constant(arch.waveSize),
          cuMode: arch.rdna ? fc.boolean() : fc.constant(false),
        };
  return fc.record({
    arch: fc.constant(arch.name),
    blockSize: fc.oneof(fc.constantFrom(32, 64, 128, 256, 512, 1024), between(1, 1024)),
    registers: fc.oneof(between(1, 64), between(1, arch.maxRegisters > 512 ? 1024 : 255)),
    staticShared: bytes(49152),
    dynamicShared: bytes(arch.maxSharedPerBlock + 1000),
    ...vendor,
  });
}

export const queries = fc.oneof(
  ...['nvidia', 'amd'].map((vendor) =>
    fc.oneof(...ARCHITECTURES.filter((arch) => arch.vendor === vendor).map(queriesOn)),
  ),
);
