import { defineCheck, type Check } from '@gpu/check';
import { judgeExclusion } from './judge.js';
import { measureExclusion } from './measure.js';

/** @param module - The URL of the entry that exports it. */
export function exclusiveCheck(module: string): Check {
  return defineCheck({
    id: 'cotenant.exclusive',
    title: 'A block that reserves all shared memory keeps its unit to itself',
    module,
    sideBySide: true,
    skip: ({ info }) => (info.units < 2 ? 'the device has one unit, so none can be held' : undefined),
    assumesAllUnits: true,
    measure: measureExclusion,
    judge: judgeExclusion,
  });
}
