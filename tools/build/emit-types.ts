/**
 * Writes each package's declarations into its `types/`. One run serves the whole workspace and checks nothing, since
 * starting TypeScript is most of the cost. `npm run typecheck` and `npm run api:check` do the checking.
 */
import { join } from 'node:path';
import ts from 'typescript';
import { entriesOf, readPackages, repository } from './packages.js';

const packages = readPackages(repository).filter((item) => entriesOf(item).length > 0);
const { config } = ts.readConfigFile(join(repository, 'tsconfig.json'), (path) => ts.sys.readFile(path));
const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, repository);
const sources = packages
  .flatMap(entriesOf)
  .map(({ folder, conditions }) => join(folder, conditions['@gpu/source']));
const program = ts.createProgram([...sources, ...fileNames.filter((file) => file.endsWith('.d.ts'))], {
  ...options,
  noEmit: false,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
});

const { diagnostics } = program.emit(undefined, (path, declarations) => {
  const owner = packages.find(({ folder }) => path.startsWith(join(folder, 'src/')));
  if (!owner) return;
  const target = path.replace(join(owner.folder, 'src'), join(owner.folder, 'types'));
  // A module's private parts may name what is `@internal`, which is left out. That must not fail a user's compiler.
  const text = `// @ts-nocheck\n${declarations}`;
  // A file that is up to date is left alone, for the compilers that may be reading it.
  if (ts.sys.readFile(target) !== text) ts.sys.writeFile(target, text);
});
if (diagnostics.length > 0)
  throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
