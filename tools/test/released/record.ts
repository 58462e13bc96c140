/** Writes `stored/` and `recorded/` from the release that GPU_SDK_TEST_CHECKOUT names. README.md says when. */
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, release } from 'node:os';
import { dirname, join } from 'node:path';
import { COMMANDS, csvColumns, flagsInHelp, renderedPart, RENDERERS, WRITERS, writing } from './commands.js';
import { checkout, createProject, here } from './project.js';

const project = createProject();
const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
const record = (name: string, value: unknown) =>
  writeFileSync(join(here, 'recorded', `${name}.json`), asJson(value));

/** Keeps a file, without the names and paths of the machine that wrote it. */
function store(name: string, text = project.text(name)) {
  const neutral = text
    .replaceAll(`"${hostname()}"`, '"vm"')
    .replaceAll(release(), '6.1.0')
    .replaceAll(project.folder, '/project')
    .replaceAll(checkout, '/gpu-sdk');
  for (const path of [project.path(name), join(here, 'stored', name)]) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, neutral);
  }
}

const worse = project.json('h100-check.json');
Object.assign(worse.results[0], { status: 'fail', expected: 'a', seen: 'b', advice: 'c' });
store('h100-check-worse.json', asJson(worse));
for (const [index, status] of ['pass', 'pass', 'fail'].entries()) {
  const device = { index: 0, backend: 'hip', name: 'MI300X', arch: 'gfx942', units: 304, emulated: false };
  const measurements = {
    links: { value: 7, kind: 'capacity' },
    speed: { value: 50, kind: 'performance', unit: 'GB/s', better: 'higher' },
  };
  const results = [
    { id: 'site.links', device: 0, status, summary: 'Zoë measured 7 × 50 GB/s', measurements },
  ];
  store(
    `nodes/gpu${index + 1}.json`,
    asJson({ schemaVersion: 1, host: { name: `gpu${index + 1}` }, devices: [device], results }),
  );
}
store(
  'scenario.json',
  asJson(await project.require('@gpu/coop-streams').readScenario(project.path('scenario.yaml'))),
);

// An sbatch that refuses the job is enough to make the release write its roster.
mkdirSync(project.path('bin'));
for (const [name, script] of [
  [
    'sbatch',
    'echo "sbatch: error: Batch job submission failed: Requested node configuration is not available" >&2; exit 1',
  ],
  ['squeue', ''],
  ['scancel', ''],
  ['sinfo', 'echo "gpu4|idle|none"'],
  ['scontrol', ''],
]) {
  writeFileSync(project.path(`bin/${name}`), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}
await project.gpu('fleet slurm --nodes gpu4 --output-dir slurm --timeout 5', { PATH: project.path('bin') });
for (const name of readdirSync(project.path('slurm')).filter((file) => file.endsWith('.json'))) {
  store(`nodes/${name}`, project.text(`slurm/${name}`));
}

for (const [name, line] of Object.entries(WRITERS)) {
  console.log(name, (await project.gpu(writing(line, name))).status);
  store(name);
}

const columns: Record<string, string[]> = {};
for (const [entry, renderer, file] of RENDERERS) {
  columns[file] = csvColumns(await project.require(entry)[renderer](renderedPart(project.json(file)), 'csv'));
}
record('csv-columns', columns);

const flags: Record<string, object> = {};
for (const command of COMMANDS) {
  const listed = [...flagsInHelp((await project.gpu(`${command} --help`)).stdout)];
  flags[command] = Object.fromEntries(
    listed.map(([flag, { takesValue, text }]) => [
      flag,
      {
        takesValue,
        choices: [...new Set(text.match(/choices:[^)]*/)?.[0].match(/(?<=")[\w-]+(?=")/g) ?? [])],
      },
    ]),
  );
}
record('flags', flags);

// The API reports leave out what is `@internal`, so they decide which exports are public.
const exported: Record<string, object> = {};
for (const name of readdirSync(join(checkout, 'packages')).filter((item) => !/^cli$|\./.test(item))) {
  for (const file of readdirSync(join(checkout, 'packages', name, 'api'))) {
    const specifier = `@gpu/${name}${file.slice(name.length, -'.api.md'.length).replace('-', '/')}`;
    const api = readFileSync(join(checkout, 'packages', name, 'api', file), 'utf8');
    const values = Object.entries((await project.program('exports.mjs', 'import', specifier))[specifier]);
    exported[specifier] = Object.fromEntries(
      values.filter(([value]) => new RegExp(`^export \\w+ ${value}\\b`, 'm').test(api)),
    );
  }
}
record('exports', exported);
record('mistakes', await project.program('mistakes.mjs', 'import'));
rmSync(project.folder, { recursive: true });
