/** The runtimes that can be opened. */
export const backends = ['hip', 'cuda', 'emulator'] as const;

/** One of {@link backends}. */
export type Backend = (typeof backends)[number];
