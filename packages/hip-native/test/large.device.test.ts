import { expect, it } from 'vitest';
import { failure, sharedDevice } from './shared-device.js';

// The emulator commits its memory only where it is touched.
process.env.GPU_SDK_EMULATOR_MEMORY = '6GiB';
const { device, module } = await sharedDevice();
const beyond = 2 ** 32;
const bytes = beyond + 4096;

it.runIf(device.info.memoryBytes > bytes + 2 ** 30)(
  'addresses device and pinned memory beyond 4 GiB',
  async () => {
    using data = await device.alloc(bytes);
    expect(data.byteLength).toBe(bytes);
    // Offsets that were cut to 32 bits would land on these first words.
    await data.write(Uint32Array.of(1, 2));
    await data.slice(beyond).write(Uint32Array.of(3, 4));
    module.kernel('poke', ['ptr', 'u64', 'u32']).launch({ grid: 1, block: 1 }, data, beyond / 4 + 1, 5);
    expect([...(await data.readInto(new Uint32Array(2)))]).toEqual([1, 2]);

    using pinned = await device.alloc(bytes, { kind: 'pinned' });
    pinned.slice(beyond).copyFrom(data.slice(beyond, 8));
    await device.synchronize();
    expect([...pinned.slice(beyond, 8).view(Uint32Array)]).toEqual([3, 5]);
    expect((await failure(() => pinned.view(Uint8Array))).message).toContain('the size of a view must be');

    if (device.info.emulated) return;
    pinned.slice(bytes - 4).view(Uint32Array)[0] = 77;
    data.copyFrom(pinned);
    expect([...(await data.slice(bytes - 4).readAs(Uint32Array))]).toEqual([77]);
  },
);
