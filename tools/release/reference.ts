/** The API reference, as Markdown. TypeDoc makes a page for each entry from the types that a release publishes. */
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Application, Comment, CommentTag, Converter, ReflectionKind, type TypeDocOptions } from 'typedoc';
import type { PluginOptions } from 'typedoc-plugin-markdown';
import type { DescribedEntry } from './declarations.js';

const OPTIONS: TypeDocOptions & PluginOptions & { placeInternalsInOwningModule: boolean } = {
  plugin: ['typedoc-plugin-markdown', 'typedoc-plugin-missing-exports'].map((name) =>
    import.meta.resolve(name),
  ),
  name: 'API reference',
  readme: 'none',
  logLevel: 'Warn',
  router: 'module',
  flattenOutputFiles: true,
  excludeScopesInPaths: true,
  excludeExternals: true,
  // A type that an export uses is described on the same page, even if it has no export of its own.
  placeInternalsInOwningModule: true,
  groupOrder: ['Functions', 'Classes', 'Variables', 'Interfaces', 'Type Aliases', '*'],
  disableSources: true,
  // API Extractor has compiled these types already.
  skipErrorChecking: true,
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useHTMLAnchors: true,
  useCodeBlocks: true,
  expandObjects: true,
  expandParameters: true,
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeAliasPropertiesFormat: 'table',
  propertyMembersFormat: 'table',
  typeDeclarationFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideModifiers: true },
};

/** The plugin adds its types when resolving begins. They get a heading that sets them apart from the exports. */
function groupUnexported({ converter }: Application): void {
  const heading = [{ kind: 'text', text: 'Types that this entry uses but does not export' } as const];
  const groupFromNowOn = (): void =>
    converter.on(Converter.EVENT_CREATE_DECLARATION, (_, declared) => {
      if (!declared.parent?.kindOf(ReflectionKind.Module)) return;
      (declared.comment ??= new Comment()).blockTags.push(new CommentTag('@group', heading));
    });
  converter.on(Converter.EVENT_RESOLVE_BEGIN, groupFromNowOn, Infinity);
  // The plugin also mistakes an inherited accessor for a missing export.
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const accessor of project.getReflectionsByKind(ReflectionKind.Accessor)) {
      if (accessor.parent?.kindOf(ReflectionKind.Module)) project.removeReflection(accessor);
    }
  });
}

/** @returns The text of each page, by its file's name. */
export async function referencePages(
  root: string,
  entries: readonly DescribedEntry[],
): Promise<Map<string, string>> {
  // Inside the checkout, so that Node's types are found.
  const scratch = mkdtempSync(join(root, '.tools/reference-'));
  const fileOf = ({ slug }: DescribedEntry): string => join(scratch, `${slug}.d.ts`);
  const [tsconfig, out] = [join(scratch, 'tsconfig.json'), join(scratch, 'pages')];
  try {
    for (const entry of entries) {
      writeFileSync(fileOf(entry), `/** @module ${entry.specifier} */\n${entry.declarations}`);
    }
    const paths = Object.fromEntries(entries.map((entry) => [entry.specifier, [fileOf(entry)]]));
    writeFileSync(
      tsconfig,
      JSON.stringify({ extends: join(root, 'tsconfig.base.json'), compilerOptions: { paths } }),
    );
    const entryPoints = entries.map(fileOf);
    const typedoc = await Application.bootstrapWithPlugins({ ...OPTIONS, entryPoints, tsconfig, out });
    groupUnexported(typedoc);
    const project = await typedoc.convert();
    if (!project) throw new Error('TypeDoc could not read the types.');
    await typedoc.generateOutputs(project);
    if (typedoc.logger.hasErrors()) throw new Error('TypeDoc could not write the reference.');
    return new Map(readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
