/** API Extractor exports a class as a value even where its entry says `export type`. This puts that right. */
import ts from 'typescript';

/** The names that an entry's declarations export with `type`. */
export function typeOnlyExports(entry: string): Set<string> {
  const { statements } = ts.createSourceFile('entry.d.ts', entry, ts.ScriptTarget.Latest);
  const names = statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause, isTypeOnly }) =>
      exportClause && ts.isNamedExports(exportClause)
        ? exportClause.elements.filter((element) => isTypeOnly || element.isTypeOnly)
        : [],
    );
  return new Set(names.map(({ name }) => name.text));
}

/** Takes `export` off each such class of a rollup or a report, and exports it as a type after its body. */
export function restoreTypeOnly(text: string, names: ReadonlySet<string>): string {
  return text.replace(
    /^export ((?:declare )?(?:abstract )?class (\w+)[^]*?^\})/gm,
    (all, body: string, name: string) => (names.has(name) ? `${body}\nexport type { ${name} };` : all),
  );
}
