import { requireOneOf } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import type { Scenario } from './scenario.js';

/** How much of the device each cooperative launch of a built-in scenario takes. */
export type Mode = 'least' | 'half' | 'full';

/** What a runtime does with two cooperative launches that both fit. */
export type Policy = 'serialized' | 'concurrent';

const MODES = {
  least: { cooperative: 1, ordinary: 1, mostWithOrdinary: 1.1 },
  half: { cooperative: '50% + 1', ordinary: '50% - 1', mostWithOrdinary: 1.1 },
  full: { cooperative: '100%', ordinary: '100%', mostWithOrdinary: 1.7 },
};

const VENDORS = {
  // HIP passes a cooperative launch through a second queue, and longer blocks keep that cost within the bounds.
  amd: { policy: 'serialized', durationMs: 5 },
  nvidia: { policy: 'concurrent', durationMs: 2 },
} as const;

/**
 * The scenario behind `coop.streams.least`, `half` or `full`: two cooperative launches and an ordinary one, each
 * on its own stream. `expect` replaces the vendor's policy, which matters only where both fit.
 */
export function modeScenario(mode: Mode, info: Pick<DeviceInfo, 'vendor'>, expect?: Policy): Scenario {
  const { cooperative, ordinary, mostWithOrdinary } =
    MODES[requireOneOf('mode', mode, ['least', 'half', 'full'])];
  const { policy, durationMs } = VENDORS[info.vendor];
  const expected = requireOneOf('expect', expect ?? policy, ['serialized', 'concurrent']);
  const two = ['coop-1', 'coop-2'];
  const bounds =
    mode === 'least' && expected === 'concurrent' ? { min: 0.8, max: 1.2 } : { min: 1.8, max: 2.2 };
  return {
    name: `coop.streams.${mode}`,
    launches: [
      ...two.map((name) => ({ name, kind: 'cooperative' as const, blocks: cooperative, durationMs })),
      { name: 'ordinary', blocks: ordinary, durationMs },
    ],
    expect: [
      { ratio: { of: two, to: ['coop-1'], ...bounds } },
      { ratio: { of: [...two, 'ordinary'], to: two, max: mostWithOrdinary } },
    ],
  };
}

/**
 * `half` fills the device to the last slot. Where blocks are dealt to several pools, one block too many in one of
 * them would hold back a whole launch, so the ordinary launch leaves a tenth of each pool free.
 */
export function withSlack(mode: Mode, scenario: Scenario): Scenario {
  const launches = scenario.launches.map((launch) =>
    mode === 'half' && launch.kind !== 'cooperative' ? { ...launch, blocks: '40%' } : launch,
  );
  return { ...scenario, launches };
}
