import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../src/index.js';
import { decodeText, parseJson } from '../src/text.js';

describe('decoding', () => {
  const text = 'größe 1\r\nline 2\r';
  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('reads %s like a clean file', (_, bytes) => expect(decodeText(bytes)).toBe('größe 1\nline 2\n'));

  it.each([
    ['Windows-1252', Buffer.from(text, 'latin1')],
    ['UTF-16 with no mark', Buffer.from(text, 'utf16le')],
    ['big-endian UTF-16 with no mark', Buffer.from(text, 'utf16le').swap16()],
  ])('reads the ASCII of %s, and marks each other letter', (_, bytes) => {
    expect(decodeText(bytes)).toBe('gr\ufffd\ufffde 1\nline 2\n');
  });

  it('refuses binary data, and does not close a hole in a file', () => {
    expect(() => decodeText(Buffer.from('\x7fELF\x02\x01\0\0\0\0'), 'a.so')).toThrow('a.so is binary data');
    expect(() => decodeText(Buffer.from('PK\x03\x04\x14\0abcdef'))).toThrow('is binary data');
    expect(decodeText(Buffer.from(`${' '.repeat(600)}1\0\0\x002`)).trim()).toBe('1\0\0\x002');
  });
});

describe('parsing JSON', () => {
  const file = { path: 'a.json', what: 'a baseline' };
  const json = JSON.stringify({ a: [1, true], b: { c: 'x}' } }, null, 2);

  it.each([
    `Welcome to "gpu01\n${json}\nConnection closed.\n`,
    `[INFO] start\n${json}`,
    `// note\n${json}`,
    `\ufeff${json}`,
  ])('looks past what stands around it (%#)', (text) =>
    expect(parseJson(text, file)).toEqual(JSON.parse(json)),
  );

  it.each([
    ['', 'cut-off', 'a.json is empty'],
    [`${json.slice(0, 30)}\nslurmstepd: JOB CANCELLED\n`, 'cut-off', 'is cut off'],
    [`${json}\n{\n  "schemaV`, 'cut-off', 'is cut off'],
    [`[\n{"a": 1}\n`, 'cut-off', 'is cut off'],
    [`${json}\n${json}`, 'invalid-json', 'holds more than one JSON document'],
    [json.replace('[', '[ // the 5" [disk'), 'invalid-json', 'line 2, column 10: JSON has no comments'],
    [json.replace('[', '[ /* { */'), 'invalid-json', 'JSON has no comments'],
    [json.replace('[', '[ # why'), 'invalid-json', 'JSON has no comments'],
    ['// mine\n[{"a": 1}]', 'invalid-json', 'line 1, column 1: JSON has no comments'],
    [`banner\n${json.replace('true', 'true,')}`, 'invalid-json', 'line 6, column 3: value expected at ]'],
    [json.replace('true', 'True'), 'invalid-json', 'line 4, column 5: invalid symbol at True'],
    ['<!doctype html><style>a {}</style>', 'invalid-json', 'a.json is not a baseline: it is a web page'],
    ['[ ok ] all passed', 'invalid-json', 'a.json is not a baseline: it is not JSON'],
    [
      `{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`,
      'invalid-json',
      'nested deeper than the limit of 200 levels',
    ],
    [`{"a":${'['.repeat(1e5)}`, 'invalid-json', 'nested deeper than the limit of 200 levels'],
  ])('names the cause (%#)', (text, code, message) => {
    expect(() => parseJson(text, file)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(message) }),
    );
  });

  it('calls every beginning of a document cut off', () => {
    for (let length = 1; length < json.length; length++) {
      expect(() => parseJson(json.slice(0, length), file)).toThrow('is cut off');
    }
  });

  it('either reads damaged JSON or explains it', () => {
    const damage = fc.string({
      unit: fc.constantFrom(...'{}[]",:/\\\n\t\v\u00a0\u2028#-01e'.split('')),
      maxLength: 4,
    });
    const property = fc.property(fc.nat(json.length), fc.nat(3), damage, (at, cut, inserted) => {
      try {
        parseJson(json.slice(0, at) + inserted + json.slice(at + cut), file);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).not.toContain('undefined');
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
