import { copyFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { entriesOf, readPackages, repository } from '../../build/packages.js';
import { emptyProject, expectAllPassed } from './project.js';
import { nodes, Shell } from './shell.js';

const consumers = fileURLToPath(new URL('consumers', import.meta.url));
const entries = readPackages(repository).flatMap(entriesOf);
const libraries = [...new Set(entries.map(({ manifest }) => manifest.name))];

/** A module that imports every entry of some packages. */
function importsOf(packages: string[]): string {
  return entries
    .filter(({ manifest }) => packages.includes(manifest.name))
    .map(({ specifier }, at) => `import * as entry${at} from '${specifier}';\n`)
    .join('');
}

// It names no library for `using`, and checks the packages' own declarations too.
const compilerOptions = {
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  skipLibCheck: false,
  module: 'node16',
  target: 'es2022',
  lib: ['es2022'],
};

/** Compiles a consumer as an ES module and as CommonJS, and gives what each prints on each Node. */
async function use(consumer: string, packages: string[]): Promise<string[]> {
  // Under pnpm a project can import only what it names itself.
  const project = emptyProject();
  await project.run('pnpm', 'add', '--prefer-offline', '@types/node@20', ...packages);
  for (const extension of ['mts', 'cts']) {
    copyFileSync(join(consumers, `${consumer}.ts`), join(project.folder, `use.${extension}`));
    writeFileSync(join(project.folder, `entries.${extension}`), importsOf(packages));
  }
  copyFileSync(
    join(repository, 'packages/occupancy/test/fixtures/libkernels.so'),
    join(project.folder, 'libkernels.so'),
  );
  writeFileSync(join(project.folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  await project.run('node', join(repository, 'node_modules/typescript/bin/tsc'));

  const printed = [];
  for (const { node } of nodes) {
    const shell = new Shell(project.folder, { node, env: { GPU_SDK_BACKEND: 'emulator' } });
    // Newer Nodes can require an ES module, which would hide a CommonJS build that does so.
    printed.push(
      await shell.run('node', 'use.mjs'),
      await shell.run('node', '--no-experimental-require-module', 'use.cjs'),
    );
  }
  return printed;
}

test.each(libraries)(
  '%s works alone in a strict TypeScript project, by import and by require',
  async (name) => {
    const consumer = name.slice('@gpu/'.length);
    expect(readdirSync(consumers)).toContain(`${consumer}.ts`);
    expect(await use(consumer, [name])).toEqual(Array(4).fill('done\n'));
  },
);

test('the packages work together, by import and by require', async () => {
  (await use('together', libraries)).forEach(expectAllPassed);
});

test('instanceof recognises an error of either build by the classes of the other', async () => {
  expect(await use('errors', ['@gpu/core', '@gpu/hip-native', '@gpu/occupancy', '@gpu/report'])).toEqual(
    Array(4).fill('done\n'),
  );
});

test('each schema can be required by its name', async () => {
  const project = emptyProject();
  await project.run('pnpm', 'add', '--prefer-offline', ...libraries);
  const schemas = readPackages(repository).flatMap(({ folder, manifest }) =>
    existsSync(join(folder, 'schema'))
      ? readdirSync(join(folder, 'schema')).map((file) => `${manifest.name}/schema/${file}`)
      : [],
  );
  expect(schemas).toContain('@gpu/report/schema/report.schema.json');
  const script = `JSON.stringify(${JSON.stringify(schemas)}.map((name) => require(name).$id))`;
  expect(JSON.parse(await project.run('node', '-p', script))).toEqual(schemas.map((name) => basename(name)));
});

test('each value that the types declare is there at run time', async () => {
  const project = emptyProject();
  await project.run('pnpm', 'add', '--prefer-offline', ...libraries);
  const file = join(project.folder, 'all.mts');
  writeFileSync(file, importsOf(libraries));
  const program = ts.createProgram([file], { module: ts.ModuleKind.Node16, noLib: true, types: [] });
  const checker = program.getTypeChecker();

  for (const { importClause, moduleSpecifier } of program
    .getSourceFile(file)!
    .statements.filter(ts.isImportDeclaration)) {
    const entry = checker.getTypeAtLocation((importClause!.namedBindings as ts.NamespaceImport).name);
    const declared = entry.getProperties().map(({ name }) => name);
    expect(declared).not.toEqual([]);
    const specifier = moduleSpecifier.getText();
    const script = `console.log(JSON.stringify([await import(${specifier}), require(${specifier})].map(Object.keys)))`;
    const [imported, required] = JSON.parse(await project.run('node', '-e', `(async () => ${script})()`));
    expect(imported).toEqual(expect.arrayContaining(declared));
    expect(required).toEqual(expect.arrayContaining(declared));
  }
});
