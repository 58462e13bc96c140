import { describe } from 'vitest';

// A process reads the model once, so the tests that state how any GPU behaves run again here, on the other model.
process.env.GPU_SDK_EMULATOR_MODEL = 'multi-die';

describe('on the multi-die emulator', async () => {
  await import('./example.device.test.js');
  await import('./exclusive.device.test.js');
  await import('./occupy.device.test.js');
});
