import { openNativeLibrary } from '@gpu/hip-native';
import { libraryPath } from '@gpu/emulator';
import { expect, it } from 'vitest';
import { failure, sharedDevice } from '../shared-device.js';

const { device, gate } = await sharedDevice();

it("waits for other code's work on the null stream only on a stream that blocks", async () => {
  using blocking = device.createStream({ nonBlocking: false });
  using plain = device.createStream();
  using closed = await gate();
  using opened = device.stream.record();
  // As another library would, this makes the null stream wait for the gate.
  const handle = opened.constructor.handleOf(opened, 'event', device.resource);
  expect(openNativeLibrary(libraryPath()).call('hipStreamWaitEvent', 0, handle, 0)).toBe(0);

  for (let again = 0; again < 3; again++) {
    await plain.synchronize();
    expect((await failure(() => blocking.synchronize({ timeoutMs: 20 }))).code).toBe('timeout');
  }
  closed.open();
  await blocking.synchronize();
});
