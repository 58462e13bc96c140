import { decodeFloats, encodeFloats } from '@gpu/hip-native';
import { expect, it } from 'vitest';
import { differences, roundingCases, valuesOf } from './rounding.js';

it.each(['f16', 'bf16'])('rounds to %s once, at every tie and beside it', (format) => {
  const { inputs, bits } = roundingCases(format, 2 ** -40);
  expect(differences(encodeFloats(format, inputs), bits)).toEqual([]);
});

it.each(['f16', 'bf16'])('decodes every %s', (format) => {
  const finite = valuesOf(format).slice(0, -1);
  const positive = Array.from(
    { length: 0x8000 },
    (_, bits) => finite[bits] ?? (bits === finite.length ? Infinity : NaN),
  );
  const all = Uint16Array.from({ length: 0x10000 }, (_, bits) => bits);
  expect(differences(decodeFloats(format, all), [...positive, ...positive.map((value) => -value)])).toEqual(
    [],
  );
});

it('gives the well-known bits', () => {
  expect([...encodeFloats('f16', [1, -2, 65504, 65520, 1 / 3, NaN])]).toEqual([
    0x3c00, 0xc000, 0x7bff, 0x7c00, 0x3555, 0x7fff,
  ]);
  expect([...encodeFloats('bf16', Float32Array.of(1, Math.PI, 1 / 3))]).toEqual([0x3f80, 0x4049, 0x3eab]);
});

it('refuses what is not numbers, bits or a format', () => {
  expect(() => encodeFloats('half', [1])).toThrow('format must be one of f16, bf16');
  expect(() => encodeFloats('f16', 1)).toThrow('values must be an array of numbers');
  expect(() => encodeFloats('f16', [1, '2'])).toThrow('values[1] must be a number');
  expect(() => decodeFloats('f16', new Uint8Array(2))).toThrow('bits must be a Uint16Array');
});
