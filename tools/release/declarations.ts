/** Each entry's types as one file, and the report of its API, by TypeScript and API Extractor. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import ts from 'typescript';
import { declarationFile, entriesOf, readPackages, writeManifest, type Entry } from './packages.js';
import { restoreTypeOnly, typeOnlyExports } from './type-only.js';

export interface DescribedEntry extends Entry {
  /** Its declarations with their comments, without what is `@internal`. */
  readonly declarations: string;
  /** Its signatures alone, in a stable order. */
  readonly report: string;
  readonly usesNodeTypes: boolean;
}

const NODE_TYPES = /\bNodeJS\.|\bBuffer\b|from 'node:/;

/** Declarations for each source file, in the layout of `packages/`. */
function emit(root: string, outDir: string, entries: readonly Entry[]): void {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), (path) => ts.sys.readFile(path));
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram(
    [
      ...entries.map(({ folder, conditions }) => join(folder, conditions['@gpu/source'])),
      ...fileNames.filter((file) => file.endsWith('.d.ts')),
    ],
    // `npm run typecheck` checks the source; API Extractor checks what comes out.
    {
      ...options,
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      rootDir: join(root, 'packages'),
      outDir,
    },
  );
  const { diagnostics } = program.emit();
  if (diagnostics.length > 0)
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

const emittedFolder = (scratch: string, { folder }: Entry): string =>
  join(scratch, 'packages', basename(folder));
const emittedFile = ({ conditions }: Entry): string => conditions['@gpu/source'].replace(/\.ts$/, '.d.ts');

/** Installs the emitted packages, so that API Extractor imports one's types into another and does not copy them. */
function link(scratch: string, entries: readonly Entry[]): void {
  for (const entry of entries) {
    const { name, version } = entry.manifest;
    const exports = entries
      .filter(({ folder }) => folder === entry.folder)
      .map((sibling) => [`.${sibling.specifier.slice(name.length)}`, emittedFile(sibling)]);
    writeManifest(emittedFolder(scratch, entry), { name, version, exports: Object.fromEntries(exports) });
  }
  mkdirSync(join(scratch, 'node_modules'));
  symlinkSync('../packages', join(scratch, 'node_modules/@gpu'));
}

function configure(root: string, scratch: string, entry: Entry, entries: readonly Entry[]): ExtractorConfig {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), (path) => ts.sys.readFile(path));
  const compilerOptions = { ...config.compilerOptions, typeRoots: [join(root, 'node_modules/@types')] };
  const fileOf = (item: Entry): string => join(emittedFolder(scratch, item), emittedFile(item));
  const none = { logLevel: ExtractorLogLevel.None };
  const error = { logLevel: ExtractorLogLevel.Error };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(emittedFolder(scratch, entry), 'package.json'),
    configObject: {
      projectFolder: scratch,
      mainEntryPointFilePath: fileOf(entry),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: entries.map(fileOf) } },
      dtsRollup: { enabled: true, untrimmedFilePath: join(scratch, `${entry.slug}.d.ts`) },
      apiReport: {
        enabled: true,
        reportFileName: entry.slug,
        reportFolder: scratch,
        reportTempFolder: join(scratch, 'temp'),
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: error },
        // A type that an export uses without naming it is in the report too, so it cannot drift either.
        extractorMessageReporting: { default: none },
        tsdocMessageReporting: { default: none },
      },
    },
  });
}

/** Describes every entry of the workspace at `root`, from its source. Nothing needs to be built. */
export function describeEntries(root: string): DescribedEntry[] {
  const entries = readPackages(root).flatMap(entriesOf);
  mkdirSync(join(root, '.tools'), { recursive: true });
  const scratch = mkdtempSync(join(root, '.tools/declarations-'));
  try {
    const emitted = join(scratch, 'packages');
    emit(root, emitted, entries);
    link(scratch, entries);
    let compilerState: CompilerState | undefined;
    return entries.map((entry) => {
      const config = configure(root, scratch, entry, entries);
      compilerState ??= CompilerState.create(config);
      const errors: string[] = [];
      Extractor.invoke(config, {
        compilerState,
        localBuild: true,
        messageCallback(message) {
          if (message.logLevel === ExtractorLogLevel.Error)
            errors.push(message.formatMessageWithLocation(emitted));
          message.handled = true;
        },
      });
      if (errors.length > 0)
        throw new Error(`The types of ${entry.specifier} are broken:\n${errors.join('\n')}`);
      const typeOnly = typeOnlyExports(readFileSync(config.mainEntryPointFilePath, 'utf8'));
      const read = (file: string): string =>
        restoreTypeOnly(readFileSync(join(scratch, file), 'utf8'), typeOnly);
      const [declarations, report] = [read(`${entry.slug}.d.ts`), read(`${entry.slug}.api.md`)];
      return { ...entry, declarations, report, usesNodeTypes: NODE_TYPES.test(report) };
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Writes an entry's types beside its two builds. They bring in the libraries that a user's project may leave out. */
export function writeDeclarations({ folder, conditions, declarations, usesNodeTypes }: DescribedEntry): void {
  const references = [
    'lib="es2022"',
    ...(/Disposable|Symbol\.(asyncD|d)ispose/.test(declarations) ? ['lib="esnext.disposable"'] : []),
    ...(usesNodeTypes ? ['types="node"'] : []),
  ];
  const text = references.map((reference) => `/// <reference ${reference} />\n`).join('') + declarations;
  for (const module of [conditions.import, conditions.require]) {
    writeFileSync(join(folder, declarationFile(module)), text);
  }
}
