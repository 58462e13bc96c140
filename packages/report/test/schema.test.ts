import { expect, it } from 'vitest';
import { checkSchema } from '../src/schema.js';

const closed = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const text = { type: 'string' };
const schema = {
  ...closed(
    {
      launches: {
        type: 'array',
        minItems: 1,
        title: 'a list of launches',
        items: { $ref: '#/definitions/launch' },
      },
      streams: { type: 'array', items: text, maxItems: 1 },
      expect: {
        title: 'an order or a ratio',
        anyOf: [closed({ before: text }), closed({ ratio: { type: 'number' } })],
      },
      shared: { anyOf: [text, { type: 'integer', minimum: 0 }] },
    },
    ['launches'],
  ),
  definitions: {
    launch: {
      anyOf: [
        closed({ kind: { const: 'plain' }, blockSize: { type: 'integer', minimum: 1, maximum: 1024 } }),
        closed({ kind: { const: 'cluster' }, clusterSize: { type: 'integer', minimum: 2 } }),
      ],
    },
  },
};
const launches = [{ kind: 'plain', blockSize: 64 }];
const cyclic = [];
cyclic.push(cyclic);
const deep = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);

it('accepts what fits', () => expect(checkSchema({ launches, shared: 4 }, schema)).toBeUndefined());

it.each([
  [
    { strems: [] },
    'strems is an unknown key; did you mean streams? The keys here are launches, streams, expect, shared',
  ],
  [{ launches, colour: 1 }, 'colour is an unknown key; the keys here are launches, streams, expect, shared'],
  [{}, 'launches must be a list of launches; got nothing'],
  [7, 'the document must be an object; got 7'],
  [{ launches: [] }, 'launches must be a list of launches; got []'],
  [
    { launches: [{ kind: 'plain', blockSize: 2048 }] },
    'launches[0].blockSize must be an integer from 1 to 1024; got 2048',
  ],
  [
    { launches: [{ kind: 'cluster', clusterSize: 1 }] },
    'launches[0].clusterSize must be an integer of at least 2; got 1',
  ],
  [
    { launches: [{ kind: 'plain', blocksize: 1 }] },
    'launches[0].blocksize is an unknown key; did you mean blockSize?',
  ],
  [{ launches, expect: { ration: 1 } }, 'expect.ration is an unknown key; did you mean ratio?'],
  [{ launches, expect: { overlaps: 1 } }, 'expect must be an order or a ratio; got {"overlaps":1}'],
  [{ launches, shared: -1 }, 'shared must be text or an integer of at least 0; got -1'],
  [{ launches, streams: ['a', 'b'] }, 'streams must be a list of at most 1 item; got ["a","b"]'],
  [{ launches: cyclic }, 'launches[0] must be an object; got an array'],
  [{ launches: deep }, 'launches[0] must be an object; got an array'],
])('says what is wrong (%#)', (value, message) => expect(() => checkSchema(value, schema)).toThrow(message));

it("uses the caller's code and its words for the place", () => {
  const options = { code: 'invalid-scenario', locate: (path) => `a.yaml:${path.join('/')}` };
  expect(() => checkSchema({ launches: [7] }, schema, options)).toThrow(
    expect.objectContaining({
      code: 'invalid-scenario',
      message: 'a.yaml:launches/0 must be an object; got 7',
    }),
  );
});
