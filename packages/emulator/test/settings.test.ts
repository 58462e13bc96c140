import { expect, it } from 'vitest';
import { checkSettings } from '../src/index.js';

it('accepts sound settings, empty ones and other variables', () => {
  const env = {
    GPU_SDK_EMULATOR_FAULT: 'hang,wrong-rank',
    GPU_SDK_EMULATOR_FAULT_UNIT: '2,610',
    GPU_SDK_EMULATOR_MODEL: 'multi-die',
    GPU_SDK_EMULATOR_MEMORY: '5GiB',
    GPU_SDK_EMULATOR_DEVICES: '0',
    GPU_SDK_EMULATOR_FAIL: 'hipMalloc:3:2',
    GPU_SDK_EMULATOR_QUEUES: '',
    HOME: '/',
  };
  expect(checkSettings(env)).toBeUndefined();
});

it.each([
  ['MODEL', 'multidie'],
  ['FAULT', 'hnag'],
  ['FAULT', 'hang,'],
  ['FAULT', 'toString'],
  ['FAULT', 'hang@'],
  ['FAULT', 'hang@0@0'],
  ['FAULT', 'hang@1'],
  ['FAULT_UNIT', 'first'],
  ['FAULT_UNIT', '3'],
  ['DEVICES', '17'],
  ['DEVICES', '1.5'],
  ['MEMORY', '1GB'],
  ['MEMORY', '1023KiB'],
  ['QUEUES', '0'],
  ['FAIL', 'hipMalloc:0:2'],
])('refuses %s=%s', (name, value) => {
  const message = checkSettings({ [`GPU_SDK_EMULATOR_${name}`]: value });
  expect(message).toMatch(`GPU_SDK_EMULATOR_${name} must be `);
  expect(message).toMatch(`; got "${value}"`);
});

it('refuses a misspelt variable', () => {
  expect(checkSettings({ GPU_SDK_EMULATOR_FAULTS: 'hang' })).toMatch(
    /GPU_SDK_EMULATOR_FAULTS is not a setting/,
  );
});
