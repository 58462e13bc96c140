/** Each entry's types as one file, and the report of its API. API Extractor makes both from a built workspace. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { LIBRARY_REFERENCES, NODE_REFERENCE } from '../build/entry-types.js';
import { declarationFile, emittedTypes, entriesOf, readPackages, type Entry } from '../build/packages.js';
import { restoreTypeOnly, typeOnlyExports } from './type-only.js';

export interface DescribedEntry extends Entry {
  /** Its declarations with their comments, without what is `@internal`. */
  readonly declarations: string;
  /** Its signatures alone, in a stable order. */
  readonly report: string;
  readonly usesNodeTypes: boolean;
}

const NODE_TYPES = /\bNodeJS\.|\bBuffer\b|from 'node:/;

const typesOf = (entry: Entry): string => join(entry.folder, emittedTypes(entry));

function configure(root: string, scratch: string, entry: Entry, entries: readonly Entry[]): ExtractorConfig {
  const none = { default: { logLevel: ExtractorLogLevel.None } };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(entry.folder, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: typesOf(entry),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { extends: './tsconfig.base.json', files: entries.map(typesOf) } },
      dtsRollup: { enabled: true, untrimmedFilePath: join(scratch, `${entry.slug}.d.ts`) },
      apiReport: {
        enabled: true,
        reportFileName: entry.slug,
        reportFolder: scratch,
        reportTempFolder: join(scratch, 'temp'),
        // A type that an export uses without naming it is in the report too, so it cannot drift either.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
        extractorMessageReporting: none,
        tsdocMessageReporting: none,
      },
    },
  });
}

/** Describes every entry of the built workspace at `root`. */
export function describeEntries(root: string): DescribedEntry[] {
  const entries = readPackages(root).flatMap(entriesOf);
  const scratch = mkdtempSync(join(tmpdir(), 'gpu-declarations-'));
  try {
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
            errors.push(message.formatMessageWithLocation(root));
          message.handled = true;
        },
      });
      if (errors.length > 0)
        throw new Error(`The types of ${entry.specifier} are broken:\n${errors.join('\n')}`);
      const typeOnly = typeOnlyExports(readFileSync(typesOf(entry), 'utf8'));
      const read = (file: string): string =>
        restoreTypeOnly(readFileSync(join(scratch, file), 'utf8'), typeOnly);
      const [declarations, report] = [read(`${entry.slug}.d.ts`), read(`${entry.slug}.api.md`)];
      return { ...entry, declarations, report, usesNodeTypes: NODE_TYPES.test(report) };
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Writes an entry's types beside its two builds, in place of the files that point into `types/`. */
export function writeDeclarations({ folder, conditions, declarations, usesNodeTypes }: DescribedEntry): void {
  const text = LIBRARY_REFERENCES + (usesNodeTypes ? NODE_REFERENCE : '') + declarations;
  for (const module of [conditions.import, conditions.require]) {
    writeFileSync(join(folder, declarationFile(module)), text);
  }
}
