import { mkdirSync, rmSync } from 'node:fs';
import { Ajv } from 'ajv';
import { afterAll, describe, expect, it } from 'vitest';
import { csvColumns, renderedPart, RENDERERS } from './commands.js';
import { createProject, recorded } from './project.js';

const project = createProject();
afterAll(() => rmSync(project.folder, { recursive: true }));

const { readDocument, readText } = project.require('@gpu/report/files');
const { readFleetDocument } = project.require('@gpu/fleet');
const { parseBaseline, parseLaunches } = project.require('@gpu/occupancy/report');

/** The files that the release could open, by the type that its readers gave them. */
const OPENED = {
  report: [
    'check.json',
    'coop-mode.json',
    'coop-scenario.json',
    'coop-probe.json',
    'oversub-run.json',
    'h100-check.json',
    'h100-coop.json',
    'h100-oversub-run.json',
    'nodes/gpu1.json',
  ],
  sweep: ['cotenant-sweep.json', 'oversub-sweep.json', 'h100-cotenant-sweep.json'],
  comparison: ['comparison.json'],
  fleet: ['fleet.json'],
  roster: ['nodes/_roster.json'],
};
const opened = Object.entries(OPENED).flatMap(([type, files]) => files.map((file) => [file, type]));

/** The files that the release wrote and that its `gpu report` refused. */
const REFUSED = [
  'baseline.json',
  'occupancy-gate.json',
  'occupancy-numbers.json',
  'check-list.json',
  'devices.json',
  'cotenant-run.json',
  'oversub-plan.json',
  'oversub-sweep-plan.json',
  'h100-devices.json',
  'h100-cotenant-run.json',
  'nodes/_roster.json',
];

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const crlf = (text: string) => text.replaceAll('\n', '\r\n');
const SAVED_AS = {
  'UTF-8 with a BOM': (text: string) => `\ufeff${text}`,
  'UTF-16LE with a BOM and CRLF': (text: string) => utf16(crlf(text)),
  'UTF-16BE with a BOM': (text: string) => utf16(text).swap16(),
  CRLF: crlf,
  'Windows-1252': (text: string) => Buffer.from(text.replace(/[^\0-\xff]/g, '\x97'), 'latin1'),
};

/** Windows-1252 promises only its ASCII, so the rest is left out on both sides. */
const held = (how: string, value: unknown) =>
  how === 'Windows-1252' ? JSON.parse(JSON.stringify(value).replace(/[^\0-\x7f]/g, '')) : value;

describe.each(opened)('%s', (file, type) => {
  it('opens whole in the library', async () => {
    const expected = { type, document: project.json(file) };
    expect(await readFleetDocument(project.path(file))).toMatchObject(expected);
    if (type !== 'fleet' && type !== 'roster')
      expect(await readDocument(project.path(file))).toMatchObject(expected);
  });

  it.each(Object.entries(SAVED_AS))('opens whole when saved as %s', async (how, save) => {
    project.write('saved.json', save(project.text(file)));
    const { document } = await readFleetDocument(project.path('saved.json'));
    expect(held(how, document)).toMatchObject(held(how, project.json(file)));
  });

  it('opens whole inside a login banner', async () => {
    project.write(
      'saved.json',
      `Welcome to gpu01 [rack 7]\n*** Authorized use only ***\n${project.text(file)}Connection to gpu01 closed.\n`,
    );
    expect((await readFleetDocument(project.path('saved.json'))).document).toMatchObject(project.json(file));
  });

  it(`is accepted by the published ${type} schema, which refuses another version`, () => {
    const ajv = new Ajv({ strict: false });
    for (const name of Object.keys(OPENED)) {
      const owner = name === 'fleet' || name === 'roster' ? 'fleet' : 'report';
      ajv.addSchema(project.require(`@gpu/${owner}/schema/${name}.schema.json`), `${name}.schema.json`);
    }
    expect(ajv.validate(`${type}.schema.json`, project.json(file)), ajv.errorsText()).toBe(true);
    expect(ajv.validate(`${type}.schema.json`, { ...project.json(file), schemaVersion: 'one' })).toBe(false);
  });
});

describe('gpu report', () => {
  it.each(opened.filter(([, type]) => type !== 'roster'))(
    'gives %s back whole, with a field that it does not know',
    async (file) => {
      const document = { ...project.json(file), site: { rack: 7 } };
      const { status, stdout } = await project.gpu(
        'report - --format json',
        {},
        JSON.stringify(document, null, 2),
      );
      expect(status).toBe(0);
      expect(JSON.parse(stdout)).toMatchObject(document);
    },
  );

  it.each(REFUSED)('gives %s back whole, or refuses it as the release did', async (file) => {
    const { status, stdout } = await project.gpu(`report ${file} --format json`);
    if (status === 0) expect(JSON.parse(stdout)).toMatchObject(project.json(file));
    else expect(status).toBe(2);
  });

  it.each([
    ['txt', /coop\.grid\.sync/],
    ['md', /coop\.grid\.sync/],
    ['csv', /,coop\.grid\.sync,/],
    ['xml', /<testcase [^>]*coop\.grid\.sync/],
    ['html', /^<!doctype html>[^]*coop\.grid\.sync/i],
    ['json', /"coop\.grid\.sync"/],
  ])(
    'takes the format from an output that ends in .%s, and exits 0 whatever the verdicts',
    async (ending, content) => {
      expect((await project.gpu(`report h100-check-worse.json --output out.${ending}`)).status).toBe(0);
      expect(project.text(`out.${ending}`)).toMatch(content);
    },
  );
});

it.each(RENDERERS)(
  '%s: %s renders %s in every released format, with the released CSV columns',
  async (entry, renderer, file, formats, word) => {
    const render = (format: string) =>
      project.require(entry)[renderer](renderedPart(project.json(file)), format);
    for (const format of formats) expect(await render(format), format).toMatch(word);
    expect(csvColumns(await render('csv'))).toEqual(expect.arrayContaining(recorded('csv-columns')[file]));
  },
);

it('describes a stored cotenant run', () => {
  expect(
    project.require('@gpu/cotenant').describeRun(project.json('h100-cotenant-run.json')).join('\n'),
  ).toContain('132');
});

describe('a baseline and a launches file', () => {
  const GATE = 'occupancy kernels.sm_90.cubin kernels.gfx942.co --format json';
  const figures = ({ kernels }: { kernels: Record<string, unknown>[] }) =>
    Object.fromEntries(
      kernels.map((k) => [
        `${k.arch as string} ${k.name as string}`,
        [k.blockSize, k.dynamicShared, k.blocksPerUnit, k.occupancy],
      ]),
    );

  it('open whole in the library', async () => {
    const baseline = project.json('baseline.json');
    expect(parseBaseline(await readText(project.path('baseline.json')))).toMatchObject(baseline);
    expect(parseLaunches(await readText(project.path('launches.json')))).toMatchObject(baseline.launches);
  });

  it.each(Object.entries(SAVED_AS))('pass the same kernels when saved as %s', async (_how, save) => {
    for (const file of ['baseline.json', 'launches.json'])
      project.write(`saved-${file}`, save(project.text(file)));
    const { status, stdout } = await project.gpu(
      `${GATE} --baseline saved-baseline.json --launches saved-launches.json`,
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout).gate).toMatchObject({
      passed: true,
      baseline: { compared: 13, added: 0, removed: 0 },
    });
    expect(figures(JSON.parse(stdout))).toEqual(figures(project.json('baseline.json')));
  });

  it('fail a kernel that lost occupancy', async () => {
    project.write('worse.json', project.text('launches.json').replace('16KiB', '40KiB'));
    const { status, stdout } = await project.gpu(`${GATE} --baseline baseline.json --launches worse.json`);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).gate.failures).toContainEqual(
      expect.objectContaining({ kind: 'lost-occupancy' }),
    );
  });
});

describe.each(['scenario.json', 'scenario.yaml'])('%s', (file) => {
  const { readScenario } = project.require('@gpu/coop-streams');

  it.each(Object.entries(SAVED_AS))('opens whole when saved as %s', async (how, save) => {
    project.write(`saved-${file}`, save(project.text(file).replace('pipeline', 'café pipeline')));
    const expected = { ...project.json('scenario.json'), name: 'café pipeline' };
    expect(held(how, await readScenario(project.path(`saved-${file}`)))).toMatchObject(held(how, expected));
  });
});

it('accepts the scenario by its published schema, which refuses one without launches', () => {
  const accepts = new Ajv({ strict: false }).compile(
    project.require('@gpu/coop-streams/schema/scenario.schema.json'),
  );
  expect([accepts(project.json('scenario.json')), accepts({ name: 'bare' })]).toEqual([true, false]);
});

describe('gpu compare', () => {
  it.each(['h100-check.json', 'h100-cotenant-sweep.json', 'oversub-sweep.json', 'h100-oversub-run.json'])(
    'finds no change between %s and itself',
    async (file) => {
      const { status, stdout } = await project.gpu(`compare ${file} ${file} --format json`);
      expect([status, JSON.parse(stdout).changes]).toEqual([0, []]);
    },
  );

  it('finds the regression that the release found', async () => {
    const { status, stdout } = await project.gpu(
      'compare h100-check.json h100-check-worse.json --format json',
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout).changes).toMatchObject([
      { effect: 'regression', kind: 'verdict', old: 'pass', new: 'fail' },
    ]);
  });

  it('takes --tolerance as a percentage, and pairs folders by node', async () => {
    const noiseless = project.text('nodes/gpu1.json').replace('"value": 50,', '"value": 50, "spread": 0.01,');
    for (const [folder, text] of [
      ['before', noiseless],
      ['after', noiseless.replace('"value": 50', '"value": 45')],
    ]) {
      mkdirSync(project.path(folder!));
      project.write(`${folder}/gpu1.json`, text!);
    }
    expect((await project.gpu('compare before after')).status).toBe(1);
    expect((await project.gpu('compare before after --tolerance 15')).status).toBe(0);
  });
});

it('merges a folder with a roster to the released verdicts', async () => {
  const { status, stdout } = await project.gpu('fleet merge nodes --format json');
  const { nodes, findings } = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(nodes).toContainEqual(expect.objectContaining({ name: 'gpu4', status: 'error' }));
  expect(nodes).toContainEqual(expect.objectContaining({ name: 'gpu1', devices: 1, file: 'gpu1.json' }));
  for (const { message: _message, ...finding } of project.json('fleet.json').findings) {
    expect(findings).toContainEqual(expect.objectContaining(finding));
  }
});
