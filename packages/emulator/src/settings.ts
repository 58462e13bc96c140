import { formatRanges } from '@gpu/core';
import { faults } from './faults.js';

const PREFIX = 'GPU_SDK_EMULATOR_';

/** The ids of each model's units, as in native/model.cc. */
// prettier-ignore
const UNIT_IDS: Readonly<Record<string, readonly number[]>> = {
  default: [0, 1, 2, 4, 5, 16, 18, 19],
  'multi-die': [
    0, 1, 2, 32, 33, 34, 65, 66, 97, 98,
    256, 257, 258, 289, 290, 320, 321, 322, 353, 354,
    513, 514, 544, 545, 546, 577, 578, 608, 609, 610,
  ],
};
const MODELS = Object.keys(UNIT_IDS);

type Environment = Readonly<Record<string, string | undefined>>;

interface Setting {
  readonly expected: string;
  accepts(value: string): boolean;
}

function integer(least: number, most: number): Setting {
  return {
    expected: `an integer from ${least} to ${most}`,
    accepts: (value) => /^\d+$/.test(value) && Number(value) >= least && Number(value) <= most,
  };
}

function isMemorySize(value: string): boolean {
  const [, count, unit] = /^(\d+)(KiB|MiB|GiB)?$/.exec(value) ?? [];
  const bytes = Number(count) * 1024 ** (['KiB', 'MiB', 'GiB'].indexOf(unit ?? '') + 1);
  return bytes >= 2 ** 20 && bytes <= 2 ** 40;
}

const SETTINGS: Readonly<Record<string, Setting>> = {
  MODEL: { expected: MODELS.join(' or '), accepts: (value) => MODELS.includes(value) },
  FAULT: {
    expected: `one or more of ${Object.keys(faults).join(', ')}`,
    accepts: (value) => value.split(',').every((entry) => Object.hasOwn(faults, entry.replace(/@\d+$/, ''))),
  },
  FAULT_UNIT: { expected: 'the ids of one or more units', accepts: (value) => /^\d+(,\d+)*$/.test(value) },
  DEVICES: integer(0, 16),
  MEMORY: {
    expected: 'a size from 1MiB to 1024GiB, in bytes or whole KiB, MiB or GiB',
    accepts: isMemorySize,
  },
  QUEUES: integer(1, 64),
  FAIL: {
    expected: 'FUNCTION:NTH:STATUS, such as hipMalloc:3:2',
    accepts: (value) => /^hip\w+:[1-9]\d{0,8}:[1-9]\d{0,8}$/.test(value),
  },
  HOLD: { expected: 'a path', accepts: () => true },
  LAUNCHES: { expected: 'a path', accepts: () => true },
  USAGE: { expected: 'a path', accepts: () => true },
};

/** A fault that is aimed at a device or a unit that is not there would do nothing, and a check would pass. */
function checkAim(env: Environment): string | undefined {
  const setting = (name: string, otherwise = ''): string => env[PREFIX + name] || otherwise;
  const devices = Number(setting('DEVICES', '1'));
  const stray = setting('FAULT')
    .split(',')
    .find((entry) => Number(entry.split('@')[1]) >= devices);
  if (stray) {
    return `${PREFIX}FAULT must be aimed at a device below ${devices}, which is ${PREFIX}DEVICES; got "${stray}"`;
  }
  const model = setting('MODEL', 'default');
  const [units, known] = [setting('FAULT_UNIT'), UNIT_IDS[model]!];
  if (!units || units.split(',').every((id) => known.includes(Number(id)))) return undefined;
  return `${PREFIX}FAULT_UNIT must be among the ${model} model's units, ${formatRanges(known)}; got "${units}"`;
}

/** What is wrong with the `GPU_SDK_EMULATOR_*` variables, or `undefined` if nothing is. Empty ones count as unset. */
export function checkSettings(
  env: Readonly<Record<string, string | undefined>> = process.env,
): string | undefined {
  for (const [variable, value] of Object.entries(env)) {
    if (!variable.startsWith(PREFIX) || !value) continue;
    const setting = SETTINGS[variable.slice(PREFIX.length)];
    if (!setting) {
      const known = Object.keys(SETTINGS).map((name) => PREFIX + name);
      return `${variable} is not a setting of the emulator, which has ${known.join(', ')}`;
    }
    if (!setting.accepts(value))
      return `${variable} must be ${setting.expected}; got ${JSON.stringify(value)}`;
  }
  return checkAim(env);
}
