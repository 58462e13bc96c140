import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { modeScenario, readScenario } from '@gpu/coop-streams';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import schema from '../schema/scenario.schema.json';

const folder = mkdtempSync(join(tmpdir(), 'gpu-scenario-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Buffer) {
  writeFileSync(join(folder, 's.yaml'), content);
  return readScenario(join(folder, 's.yaml'));
}

const YAML = 'launches:\n  - name: é\n    blocks: 50% + 1\n  - name: b\n    waitFor: [é]\n';
const SCENARIO = {
  launches: [
    { name: 'é', blocks: '50% + 1' },
    { name: 'b', waitFor: ['é'] },
  ],
};

it.each([
  ['YAML', YAML],
  ['YAML with a BOM and CRLF', `\ufeff${YAML.replaceAll('\n', '\r\n')}`],
  ['YAML in UTF-16', Buffer.from(`\ufeff${YAML}`, 'utf16le')],
  ['JSON', JSON.stringify(SCENARIO)],
  [
    'JSON with a BOM, tabs and CRLF',
    `\ufeff${JSON.stringify(SCENARIO, null, '\t').replaceAll('\n', '\r\n')}`,
  ],
])('reads %s', async (_, content) => expect(await read(content)).toEqual(SCENARIO));

it("reads YAML's anchors and merges", async () => {
  const { launches } = await read('launches:\n- &a {name: a, threads: 64}\n- {<<: *a, name: b}');
  expect(launches[1]).toEqual({ name: 'b', threads: 64 });
});

const ONE = 'launches: [{name: a}]\n';
const laughs = Array.from(
  { length: 9 },
  (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`).join()}]`,
);

it.each([
  ['', ' is empty'],
  ['[1]', ':1:1: the scenario must be an object with a list of launches; got [1]'],
  ['name: x', ':1:1: launches must be a list of 1 to 256 launches; got nothing'],
  ['strems: []', ':1:1: strems is an unknown key; did you mean streams?'],
  ['lanches: [{name: a}]', ':1:1: lanches is an unknown key; did you mean launches?'],
  [`${ONE}streams: [{nme: s}]`, ':2:12: streams[0].nme is an unknown key; did you mean name?'],
  [`${ONE}expect: [{overlap: [a, a]}]`, ':2:11: expect[0].overlap is an unknown key; did you mean overlaps?'],
  [`${ONE}expect: [{ratio: {off: [a]}}]`, 'expect[0].ratio.off is an unknown key; did you mean of?'],
  [`${ONE}expect: [{before: [a, a]}]`, 'overlaps, after'],
  [`${ONE}streams: [{name: s, priority: 0.5}]`, 'priority must be high, normal, low or an integer; got 0.5'],
  [
    `${ONE}streams: [{name: s, priority: top}]`,
    'priority must be high, normal, low or an integer; got "top"',
  ],
  ['{\n  // mine\n  "launches": [{"name": "a"}]\n}', 'a comment starts with #'],
  ['{\n  "launches": [{"name": "a"}] // mine\n}', 'a comment starts with #'],
  ['{\n  "launches": [\n    // mine\n    {"name": "a"}\n  ]\n}', 'a comment starts with #'],
  ['{"launches": [{"name": "a"', ':1:27: not valid JSON or YAML'],
  [`\`\`\`yaml\n${ONE}\`\`\``, "remove Markdown's code fence"],
  ['// mine\n{"launches": [{"name": "a"}]}', 'a comment starts with #'],
  [`${ONE}---\n${ONE}`, ':2:1: not valid JSON or YAML: a file holds one scenario'],
  [`${ONE}${ONE}`, ':2:1: not valid JSON or YAML: Map keys must be unique'],
  [`${ONE}schemaVersion: 2`, ':2:1: schemaVersion must be 1; got 2'],
  [
    'launches:\r\n- name: a\r\n  thread: 3',
    ':3:3: launches[0].thread is an unknown key; did you mean threads? The keys here are name, stream,',
  ],
  [
    'launches:\n- name: a\n  threads: 2048',
    ':3:3: launches[0].threads must be an integer from 1 to 1024; got 2048',
  ],
  ['launches: [{name: a, blocks: half}]', 'or a share of capacity such as "50%" or "50% + 1"; got "half"'],
  [
    'launches: [{name: a, blocks: 0.5}]',
    'launches[0].blocks must be an integer from 1 to 500000, or a share',
  ],
  ['launches: [{name: a, durationMs: .nan}]', 'durationMs must be a number from 0.01 to 10000; got NaN'],
  ['launches: [{name: a, durationMs: 10001}]', 'durationMs must be a number from 0.01 to 10000; got 10001'],
  ['launches: [{name: a, shared: lots}]', 'launches[0].shared must be a whole number of bytes, or a size'],
  ['launches: [{name: a, kind: cluster}]', 'launches[0].clusterSize must be given for the kind cluster'],
  ['launches: [{name: a, clusterSize: 2}]', 'clusterSize must be left out unless the kind is cluster'],
  ['launches: [{name: a}, {name: a}]', ':1:24: launches[1].name must be unique among the launches'],
  [
    'launches: [{name: a, waitFor: [b]}]',
    ':1:32: launches[0].waitFor[0] must be the name of a launch (a); got "b"',
  ],
  [
    'streams: [{name: s}]\nlaunches: [{name: a, stream: t}]',
    'launches[0].stream must be the name of a stream (s)',
  ],
  [`${ONE}expect: [{after: [a, z]}]`, 'expect[0].after[1] must be the name of a launch'],
  [
    `${ONE}expect: [{overlaps: [a, a]}]`,
    "expect[0].overlaps must be a list of two different launches' names",
  ],
  [`${ONE}expect: [{ratio: {of: [a], to: [a]}}]`, 'expect[0].ratio must have min or max'],
  [`${ONE}expect: [{ratio: {of: [a], to: [a], min: 2, max: 1}}]`, 'ratio.max must be at least min, 2; got 1'],
  [
    'launches:\n- {name: a, stream: s, waitFor: [c]}\n- {name: b, stream: s}\n- {name: c, waitFor: [b]}',
    ':2:24: launches[0].waitFor makes a cycle of waits: a waits for c, which waits for b, which follows a in the stream s',
  ],
  [`launches:\n${'- name: a\n'.repeat(257)}`, 'launches must be a list of 1 to 256 launches'],
  [`k0: &k0 x\n${laughs.join('\n')}`, 'Excessive alias count'],
  ['launches: &a [*a]', 'launches[0] must be an object'],
  ['['.repeat(20_000), 'not valid JSON or YAML'],
  [' '.repeat(300_000), 'is larger than the limit of 256 KiB'],
])('refuses bad file %# with its place and cause', async (content, message) => {
  const error = await read(content).catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  expect(error.message).toContain('s.yaml');
  expect(error.message).toContain(message);
});

it.each([
  ['lists', (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`],
  ['objects', (depth) => `${'{a: '.repeat(depth)}1${'}'.repeat(depth)}`],
  ['block lists', (depth) => `\n${'- '.repeat(depth)}1`],
  ['keys', (depth) => `\n ${'? '.repeat(depth)}1`],
])('refuses %s of any depth', async (_, nest) => {
  for (const depth of [14, 40, 300, 1000, 3000, 30_000]) {
    const error = await read(`name: ${nest(depth)}\n${ONE}`).catch((thrown) => thrown);
    expect(error).toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(/name must be|nested too deeply/),
    });
  }
});

it('reads or refuses any damaged file, and never crashes', () => {
  const damage = fc.tuple(fc.nat(YAML.length), fc.nat(6), fc.string({ maxLength: 4 }));
  const property = fc.asyncProperty(damage, async ([at, cut, put]) => {
    const outcome = await read(YAML.slice(0, at) + put + YAML.slice(at + cut)).catch((error) => error);
    expect(outcome.name === 'InputError' || Array.isArray(outcome.launches)).toBe(true);
  });
  return fc.assert(property, { seed: 6, numRuns: 200 });
});

it('publishes a valid schema, which the built-in scenarios meet', () => {
  const matches = new Ajv({ allowUnionTypes: true }).compile(schema);
  for (const mode of ['least', 'half', 'full'])
    expect(matches(modeScenario(mode, { vendor: 'amd' }))).toBe(true);
});
