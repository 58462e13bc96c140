import { describe, expect, it } from 'vitest';
import { blocksCheck } from '../../src/checks/blocks.js';
import { takeTally } from '../../src/checks/tally.js';
import { arrangeUnits } from '../../src/device/unit-ids.js';
import { findArchitecture } from '../../src/index.js';
import { amdUnits, MI250X, MI300X, RX_7900_GRE } from './amd-shapes.js';

const PER_UNIT = 8;
const RULES = ['a full engine stops all dies', 'a full engine stops its die', 'a die uses its emptiest unit'];

/** A count on a made-up device that deals blocks by one of the rules. Within an engine, it fills one unit after another. */
function counterOn(
  shape: number[][],
  rule: string,
  firstDie: number,
  capacityOf = (_unit: number) => PER_UNIT,
) {
  const units = amdUnits(shape);
  return async ({ grid }, passing) => {
    const room = new Map(units.map((unit) => [unit, capacityOf(unit)]));
    const stopped = new Set();
    const unitOfBlock = Array.from({ length: grid }, (_, block) => {
      const die = (firstDie + block) % shape.length;
      const engine = Math.floor(block / shape.length) % shape[die].length;
      if (rule === RULES[0] ? stopped.size > 0 : stopped.has(die)) return -1;
      const free = units.filter((unit) => unit >> 8 === die && room.get(unit) > 0);
      const unit =
        rule === RULES[2]
          ? free.sort((a, b) => room.get(b) - room.get(a))[0]
          : free.find((one) => ((one >> 5) & 7) === engine);
      if (unit === undefined) stopped.add(die);
      if (unit === undefined || passing.includes(unit)) return -1;
      room.set(unit, room.get(unit) - 1);
      return unit;
    });
    return { unitOfBlock, timedOut: false, interrupted: false };
  };
}

async function judgeBlocks(arch, shape, counter, reportedUnits = amdUnits(shape).length) {
  const { dies, pools } = arrangeUnits({ vendor: 'amd', arch }, amdUnits(shape));
  const tally = await takeTally(counter, { grid: (PER_UNIT + 1) * pools.flat().length, block: 256 }, pools);
  const query = { arch: findArchitecture(arch), blockSize: 256, registers: 16 };
  const cases = [{ limiter: 'waves', query, runtime: PER_UNIT, tallies: [tally] }];
  return blocksCheck.judge({ dies, pools, cases }, { info: { arch, units: reportedUnits } });
}

describe.each([
  ['gfx942', 304, MI300X],
  ['gfx90a', 110, MI250X],
  ['gfx1100', 40, RX_7900_GRE],
])('occupancy.blocks on a %s of %i units', (arch, units, shape) => {
  it.each(RULES)('passes with the same capacity from every die, where %s', async (rule) => {
    for (const firstDie of shape.keys()) {
      const { status, measurements } = await judgeBlocks(arch, shape, counterOn(shape, rule, firstDie));
      expect([status, measurements.wavesLimitedBlocks.value]).toEqual(['pass', PER_UNIT * units]);
      expect(Number(measurements.blocksInOneLaunch.value) === PER_UNIT * units).toBe(rule === RULES[2]);
    }
  });

  it.each(RULES)('fails units that hold a block less than promised, where %s', async (rule) => {
    const { status } = await judgeBlocks(
      arch,
      shape,
      counterOn(shape, rule, 0, () => PER_UNIT - 1),
    );
    expect(status).toBe('fail');
  });

  it.each(RULES)('does not pass one short unit in a large engine, where %s', async (rule) => {
    const short = amdUnits(shape).find((unit) => unit % 32 === Math.max(...shape.flat()) - 1);
    const counter = counterOn(shape, rule, 0, (unit) => (unit === short ? PER_UNIT - 1 : PER_UNIT));
    expect((await judgeBlocks(arch, shape, counter)).status).toBe('inconclusive');
  });
});

it('passes a gfx90a that reports only its cooperative units', async () => {
  const verdict = await judgeBlocks('gfx90a', MI250X, counterOn(MI250X, RULES[0], 0), 96);
  expect(verdict).toMatchObject({ status: 'pass', measurements: { wavesLimitedBlocks: { value: 880 } } });
});
