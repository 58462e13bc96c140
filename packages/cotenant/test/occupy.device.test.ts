import { setTimeout as sleep } from 'node:timers/promises';
import { occupy } from '@gpu/cotenant';
import { openDevice, waitUntil } from '@gpu/hip-native';
import { countResident, discoverTopology } from '@gpu/occupancy/device';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

let device, topology;
beforeAll(async () => {
  device = await openDevice();
  topology = await discoverTopology(device);
});
afterAll(() => device.dispose());

/** Where another package's kernel, which needs shared memory, can run. */
async function freeUnits() {
  // One grid stops at the first pool that is full, where the search for the topology goes on to the others.
  if (topology.pools.length > 1) return (await discoverTopology(device)).units;
  const { units, waveSize, limits } = device.info;
  const launch = { grid: 2 * units + 1, block: waveSize, dynamicShared: limits.sharedPerBlock };
  const { unitOfBlock } = await countResident(device, launch, { quietMs: 5 });
  return topology.units.filter((unit) => unitOfBlock.includes(unit));
}
const allBut = (held) => topology.units.filter((unit) => !held.includes(unit));
const groupsTouched = (held) => topology.groups.filter((group) => group.some((unit) => held.includes(unit)));

describe('occupy', () => {
  it('takes the units that it names, and gives them back', async () => {
    const hold = await occupy(device, { units: 3 });
    expect(hold.units).toHaveLength(3);
    expect(await freeUnits()).toEqual(allBut(hold.units));
    expect(hold.active).toBe(true);
    const outcome = await hold.release();
    expect(outcome).toEqual({ heldMs: expect.any(Number), expired: false, moved: false });
    expect(outcome.heldMs).toBeGreaterThan(0);
    expect(hold.active).toBe(false);
    expect(await hold.release()).toBe(outcome);
    expect(await freeUnits()).toEqual(topology.units);
  });

  it('holds the ids that are listed', async () => {
    const ids = [topology.units[1], topology.units.at(-1)];
    await using hold = await occupy(device, { placement: ids });
    expect(hold.units).toEqual(ids);
    expect(await freeUnits()).toEqual(allBut(ids));
  });

  it.each([
    ['packed', 1],
    ['spread', 2],
  ])('puts two %s units in %i groups', async (placement, groups) => {
    await using hold = await occupy(device, { units: 2, placement });
    expect(groupsTouched(hold.units)).toHaveLength(Math.min(groups, topology.groups.length));
  });

  it('gives holds that are asked for at once different units, and keeps one unit free', async () => {
    const ask = () => occupy(device, { units: 2, placement: 'packed' });
    const [first, second] = await Promise.all([ask(), ask()]);
    try {
      expect(await freeUnits()).toHaveLength(device.info.units - 4);
      const rest = device.info.units - 4;
      await expect(occupy(device, { units: rest })).rejects.toThrow(
        `from 1 to ${rest - 1}, where ${rest} are free`,
      );
      await expect(occupy(device, { placement: [first.units[0]] })).rejects.toThrow('a free unit');
    } finally {
      await Promise.all([first.release(), second.release()]);
    }
  });

  it('leaves by itself when its lease runs out, and says so', async () => {
    const hold = await occupy(device, { units: 1, leaseMs: 50 });
    await waitUntil('the lease', () => !hold.active, { timeoutMs: 50_000 });
    expect(await freeUnits()).toEqual(topology.units);
    const { expired, heldMs } = await hold.release();
    expect(expired).toBe(true);
    expect(heldMs).toBeGreaterThan(40);
  });

  it('outlasts its lease when that is renewed', async () => {
    const hold = await occupy(device, { units: 1, leaseMs: 1500 });
    for (let turn = 0; turn < 40; turn++) await sleep(50).then(() => hold.renew());
    expect(await hold.release()).toMatchObject({ expired: false });
  });

  it('reports the rate of a memory load', async () => {
    const hold = await occupy(device, { units: 2, load: 'memory', placement: 'spread' });
    expect(await freeUnits()).toEqual(allBut(hold.units));
    const { bytesPerSecond } = await hold.release();
    expect(bytesPerSecond).toBeGreaterThan(0);
    // No unit moves a terabyte a second.
    expect(bytesPerSecond).toBeLessThan(2e12);
  });

  it('lets blocks share units above an occupancy of one, and then takes the full count', async () => {
    const { units, waveSize, limits } = device.info;
    const warnings = [];
    await using hold = await occupy(device, {
      units,
      maxOccupancy: 4,
      onWarning: (text) => warnings.push(text),
    });
    expect(warnings).toContainEqual(expect.stringContaining('needs more shared memory than the hold leaves'));
    expect(hold.sharedBytes).toBeLessThan(limits.sharedPerBlock);
    const beside = await countResident(device, { grid: 1, block: waveSize, dynamicShared: 1024 });
    expect(beside.complete).toBe(true);
  });

  it('puts frees off, and refuses what would wait for it', async () => {
    const memory = await device.alloc(1024);
    await using hold = await occupy(device, { units: 1 });
    memory.dispose();
    await device.synchronize({ timeoutMs: 30_000 });
    await expect(device.loadKernels(new URL('../kernels/hold.hip', import.meta.url))).rejects.toMatchObject({
      code: 'would-deadlock',
      message: expect.stringContaining('the hold on 1 unit'),
    });
    expect(hold.active).toBe(true);
  });

  it('keeps no stream waiting behind it', async () => {
    const streams = Array.from({ length: 40 }, () => device.createStream());
    await using hold = await occupy(device, { units: 1, leaseMs: 20_000 });
    for (const stream of streams) {
      await countResident(device, { grid: 1, block: 1, stream });
      stream.dispose();
    }
    expect(hold.active).toBe(true);
  });

  it('ends with its device', async () => {
    const second = await openDevice();
    await using hold = await occupy(second, { units: 2 });
    await second.dispose();
    expect(hold.active).toBe(false);
    expect(hold.units).toHaveLength(2);
    expect(await freeUnits()).toEqual(topology.units);
  });

  it('gives up when its units stay taken, and leaves nothing behind', async () => {
    const { units } = device.info;
    const onWarning = () => {};
    const everywhere = await occupy(device, { units, maxOccupancy: 4, onWarning });
    const late = occupy(device, { units: units - 1, readyTimeoutMs: 100, onWarning });
    await expect(late).rejects.toMatchObject({
      code: 'timeout',
      message: expect.stringContaining('resident'),
    });
    await everywhere.release();
    await device.synchronize({ timeoutMs: 30_000 });
    expect(await freeUnits()).toEqual(topology.units);
  });

  it.each([
    [{ units: 0 }, 'units must be an integer from 1 to'],
    [{ units: 100_000 }, 'units must be an integer from 1 to'],
    [{ units: 1.5 }, 'units must be an integer'],
    [{}, 'got nothing'],
    [{ units: 1, placement: 'left' }, 'placement must be one of hardware, packed, spread'],
    [{ placement: [9999] }, 'a free unit'],
    [{ placement: [0, 0] }, 'different ids'],
    [{ units: 2, placement: [0] }, 'the number of ids'],
    [{ units: 1, maxOccupancy: 65 }, 'from 1 to 64; got 65'],
    [{ units: 1, maxOccupancy: 2, placement: 'packed' }, 'where maxOccupancy is above 1'],
    [{ units: 1, load: 'busy' }, 'load must be one of idle, memory'],
    [{ units: 1, onWarning: 'loud' }, 'onWarning must be a function'],
    [{ units: 1, leaseMs: Infinity }, 'leaseMs must be'],
  ])('refuses %j', async (options, message) => {
    await expect(occupy(device, options)).rejects.toThrow(message);
  });
});
