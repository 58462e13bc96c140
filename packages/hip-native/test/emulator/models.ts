/** The values of `GPU_SDK_EMULATOR_MODEL`, for tests that must hold on each. */
export const MODELS = ['default', 'multi-die'];
