/** The API reference, as Markdown: a page for each entry, from its declarations. */
import ts from 'typescript';
import type { DescribedEntry } from './declarations.js';
import { typeOnlyExports } from './type-only.js';

const NOTICE = '<!-- Generated from the source by `npm run api`. -->';

interface Declared {
  readonly name: string;
  readonly group: (typeof GROUPS)[number];
  readonly comment: string;
  readonly code: string;
}

const GROUPS = [
  'Functions',
  'Classes',
  'Classes that are exported as types',
  'Constants',
  'Types',
  'Types that have no export of their own',
] as const;

function groupOf(statement: ts.Statement, isTypeOnly: boolean): Declared['group'] {
  if (isTypeOnly) return 'Classes that are exported as types';
  if (!statement.getText().startsWith('export ')) return 'Types that have no export of their own';
  if (ts.isFunctionDeclaration(statement)) return 'Functions';
  if (ts.isClassDeclaration(statement)) return 'Classes';
  return ts.isVariableStatement(statement) ? 'Constants' : 'Types';
}

function declarationsIn(text: string): Declared[] {
  const typeOnly = typeOnlyExports(text);
  return ts
    .createSourceFile('entry.d.ts', text, ts.ScriptTarget.Latest, true)
    .statements.flatMap((statement) => {
      const named = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
      const name = ts.getNameOfDeclaration(named as ts.Declaration)?.getText();
      if (!name) return [];
      const comment = text.slice(statement.getStart(undefined, true), statement.getStart());
      const code = statement
        .getText()
        .replace(/^(export )?(declare )?/, '')
        .replace(/^ *(#private;|private .*)\n/gm, '')
        .replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2))
        .replace(/\{@link ([^}]+)\}/g, '`$1`');
      return { name, group: groupOf(statement, typeOnly.has(name)), comment, code };
    });
}

function prose(comment: string): string {
  return comment
    .replace(/^\/\*\*|\*\/\s*$/g, '')
    .replace(/^ *\* ?/gm, '')
    .replace(/\{@link ([^}]+)\}/g, '`$1`')
    .replace(/^@param (\w+) - /gm, '- `$1`: ')
    .replace(/^@(\w)(\w+) ?/gm, (_, first: string, rest: string) => `- ${first.toUpperCase()}${rest}: `)
    .trim();
}

export function referencePage({ specifier, declarations }: DescribedEntry): string {
  const declared = declarationsIn(declarations);
  const sections = GROUPS.flatMap((group) => {
    const members = declared.filter((item) => item.group === group);
    const blocks = members.map(({ name, comment, code }) =>
      [`### ${name}`, prose(comment), `\`\`\`ts\n${code}\n\`\`\``].filter(Boolean).join('\n\n'),
    );
    return members.length > 0 ? [`## ${group}`, ...blocks] : [];
  });
  return `${[NOTICE, `# ${specifier}`, ...sections].join('\n\n')}\n`;
}

export function referenceIndex(entries: readonly DescribedEntry[]): string {
  const rows = entries.map(({ specifier, slug, declarations }) => {
    const values = declarationsIn(declarations).filter(({ group }) => !/types/i.test(group));
    const names = new Set(values.map(({ name }) => `\`${name}\``));
    return `| [${specifier}](${slug}.md) | ${[...names].join(', ')} |`;
  });
  const table = ['| Import from | Functions, classes and constants |', '| --- | --- |', ...rows].join('\n');
  return `${NOTICE}\n\n# API reference\n\n${table}\n`;
}
