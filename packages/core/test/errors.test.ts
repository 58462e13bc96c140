import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import * as core from '../src/index.js';

const commonJs = createRequire(import.meta.url)('@gpu/core');
const esm = await import('@gpu/core');

describe('the family of errors', () => {
  const classes = ['InputError', 'GpuError', 'WorkerError'];
  it.each(classes)('recognises a %s from either build, and as nothing else', (name) => {
    expect(commonJs[name]).not.toBe(esm[name]);
    for (const [maker, catcher] of [
      [commonJs, esm],
      [esm, commonJs],
    ]) {
      const error = new maker[name]('timeout', 'too slow');
      expect(error).toMatchObject({ name, code: 'timeout', message: 'too slow' });
      expect(error instanceof catcher.SdkError).toBe(true);
      expect(classes.filter((other) => error instanceof catcher[other])).toEqual([name]);
    }
  });

  it('does not take a look-alike, or a parent for its subclass', () => {
    class Mine extends core.InputError {}
    for (const value of [Object.assign(new Error(), { name: 'InputError', code: 'x' }), null, 'text']) {
      expect(value instanceof core.SdkError).toBe(false);
    }
    expect(new core.InputError('a', 'b') instanceof Mine).toBe(false);
    expect(new Mine('a', 'b') instanceof Mine).toBe(true);
    expect(new Mine('a', 'b') instanceof commonJs.InputError).toBe(true);
  });

  it('gives the message of the error that a failed disposal hid', () => {
    expect(core.messageOf({ name: 'SuppressedError', suppressed: new Error('first') })).toBe('first');
  });
});

describe('the validator', () => {
  const loop = [];
  loop.push(loop);
  it.each([
    [
      () => core.requireInteger('blockSize', 2048, 1, 1024),
      'blockSize must be an integer from 1 to 1024; got 2048',
    ],
    [() => core.requireInteger('n', '3'), 'n must be an integer of at least 0; got "3"'],
    [() => core.requireInteger('n', 3n), 'n must be an integer of at least 0; got 3n'],
    [() => core.requireNumber('x', NaN), 'x must be a number; got NaN'],
    [() => core.requireNumber('x', new Map()), 'x must be a number; got an instance of Map'],
    [() => core.requireNumber('x', loop), 'x must be a number; got an array'],
    [() => core.requireOneOf('mode', undefined, ['a', 'b']), 'mode must be one of a, b; got nothing'],
    [
      () => core.requireTexts('flags', ['a', 'b\0']),
      'flags[1] must be a non-empty string with no NUL character; got "b\\u0000"',
    ],
    [() => core.requireObject('options', null), 'options must be an object; got null'],
  ])('refuses in one shape (%#)', (action, message) => {
    expect(action).toThrow(
      expect.objectContaining({ name: 'InputError', code: 'invalid-argument', message }),
    );
  });

  it('throws the class that it is given, with the same words', () => {
    expect(() => core.validatorFor(core.GpuError).requireInteger('grid', 0, 1)).toThrow(
      expect.objectContaining({
        name: 'GpuError',
        code: 'invalid-argument',
        message: 'grid must be an integer of at least 1; got 0',
      }),
    );
  });
});
