import { expect, it } from 'vitest';
import { program, toolchain } from '../../../tools/testing/toolchains.js';
import { callClaims, constantClaims, judge, layoutClaims } from '../../hip-native/test/vendor/abi-claims.js';
import { NVML, NVML_CALLS, NVML_LAYOUTS, NVML_STATUSES } from '../src/driver/nvml-tables.js';

/** Ours in the binding's terms, in which a handle is any pointer or 64-bit integer. */
const TYPES = {
  handle: 'pointer',
  u32: 'uint',
  string: 'string',
  bytes: 'bytes',
  'handle*': 'pointer*',
  'u32*': 'int*',
  'u64*': 'pointer*',
} as const;

const statuses = Object.entries(NVML_STATUSES).map(([name, { status }]) => [name, status] as const);
const claims = [
  ...callClaims(
    Object.entries(NVML_CALLS).map(([cuda, types]) => ({
      cuda,
      parameters: types.map((type) => TYPES[type]),
    })),
    'cuda',
  ),
  ...constantClaims(
    [...Object.entries(NVML), ...statuses].map((cuda) => ({ cuda })),
    'cuda',
  ),
  ...Object.entries(NVML_LAYOUTS).flatMap(([struct, layout]) => layoutClaims(struct, layout)),
];

for (const [title, name, lacks] of [
  ["12.2, which is driver 535's", 'nvml-12.2-headers', /RECOVERY_ACTION|Sram|Repair/],
  ['13.1', 'nvml-13-headers', /^$/],
] as const) {
  const folder = program('g++') && toolchain(name, 'include');
  it.skipIf(!folder)(
    `nvml.h of CUDA ${title} agrees with every signature, constant and layout of ours`,
    () => {
      const absent = claims.map((claim) => claim.name).filter((one) => lacks.test(one));
      expect(judge(claims, { folders: [folder!], files: ['nvml.h'] })).toEqual({
        wrong: [],
        absent: absent.sort(),
      });
    },
  );
}
