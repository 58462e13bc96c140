/** A kernel as `readKernels` gives it. At 256 threads, 32 registers fill an H100's SM and 64 fill half. */
export function kernel(name, fields = {}) {
  const arch = fields.arch ?? 'sm_90';
  const usual = { target: arch, registers: 32, staticShared: 0, scratchBytes: 0, spills: false };
  return { name, arch, ...usual, origin: { format: 'cubin' }, stated: {}, ...fields };
}

/** `ns::gemm<float>(float*)`. */
export const GEMM = '_ZN2ns4gemmIfEEvPT_';
