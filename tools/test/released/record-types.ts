/**
 * Writes `typed/` from the release that GPU_SDK_TEST_CHECKOUT names: its example programs, and for each entry point a
 * program that uses every declaration of its API report. In a declaration, each exported name means today's type.
 */
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { checkout, here } from './project.js';

/** No released function takes these, so they may gain required fields. A program may construct every other type. */
const RESULTS = new Set(
  `BarrierCurve BarrierPoint CheckContext Chunk ClusterOccupancy Compiled Conformance Cost CurvePoint GridFailure
   HoldOutcome OccupancyCurves PlannedJob Repeats Residency RunProgress ShapeOutcome SlurmPlan SlurmProgress
   Topology`.split(/\s+/),
);
const EVENTS = new Set(['LaunchEvent', 'RunEvent']);

/** An API report repeats the types that its entry uses from the package's main entry. */
const MAIN_ENTRY: Record<string, string> = {
  '@gpu/occupancy/device': '@gpu/occupancy',
  '@gpu/occupancy/report': '@gpu/occupancy',
  '@gpu/report/files': '@gpu/report',
};

const printer = ts.createPrinter({ removeComments: true });
const print = (node: ts.Node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
const list = (nodes: readonly ts.Node[] | undefined) => (nodes ?? []).map(print).join(', ');
const generic = (nodes: readonly ts.Node[] | undefined) => (nodes ? `<${list(nodes)}>` : '');
const has = (node: ts.Node, kind: ts.SyntaxKind) =>
  (ts.canHaveModifiers(node) && ts.getModifiers(node)?.some((modifier) => modifier.kind === kind)) ?? false;
const isExported = (node: ts.Node) => has(node, ts.SyntaxKind.ExportKeyword) || ts.isClassDeclaration(node);
const nameOf = (node: ts.Statement) =>
  (ts.isVariableStatement(node)
    ? node.declarationList.declarations[0]!
    : (node as ts.DeclarationStatement)
  ).name?.getText();

/** A function as a type. TypeScript compares the parameters of these strictly, and those of methods loosely. */
const signature = (node: ts.SignatureDeclaration) =>
  `${generic(node.typeParameters)}(${list(node.parameters)}) => ${print(node.type!)}`;

function classMembers({ members }: ts.ClassDeclaration) {
  return members
    .filter((member) => member.name && !has(member, ts.SyntaxKind.StaticKeyword))
    .map((member) => {
      if (ts.isMethodDeclaration(member)) return `${print(member.name)}: ${signature(member)};`;
      if (ts.isGetAccessor(member)) return `${print(member.name)}: ${print(member.type!)};`;
      return print(member).replace(' = ', ': ');
    });
}

function uses(node: ts.Statement, name: string): string[] {
  const released = `Released${name}`;
  if (ts.isFunctionDeclaration(node)) {
    return [
      `export const use_${name}: ${signature(node)} = today.${name};`,
      `type Options_${name} = None<LostOptions<${signature(node)}, typeof today.${name}>>;`,
    ];
  }
  if (ts.isVariableStatement(node)) {
    const { type, initializer } = node.declarationList.declarations[0]!;
    const declared = print(type ?? initializer!);
    return [`export const use_${name}: Widened<${declared}> = today.${name};`];
  }
  const { typeParameters } = node as ts.InterfaceDeclaration;
  // Each type parameter is given its constraint, or else an object.
  const given = typeParameters
    ? `<${typeParameters.map(({ constraint }) => (constraint ? print(constraint) : name === 'ArgumentOf' ? "'f32'" : '{ site: string }')).join(', ')}>`
    : '';
  const [before, after] = [released + given, name + given];
  const lines = [`type Fields${name} = None<Exclude<Paths<${before}>, Paths<${after}>>>;`];
  if (ts.isClassDeclaration(node)) {
    const base = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
    lines.push(
      `interface ${released}${generic(typeParameters)} ${base ? print(base) : ''} { ${classMembers(node).join('\n')} }`,
      `export const read${name} = (value: ${after}): ${before} => value;`,
    );
    if (has(node, ts.SyntaxKind.ExportKeyword)) {
      const { parameters } = node.members.find(ts.isConstructorDeclaration)!;
      lines.push(`export const make${name}: new (${list(parameters)}) => ${name} = today.${name};`);
    }
    return lines;
  }
  lines.push(print(node).replace(/^export (\w+) \w+/, `$1 ${released}`));
  if (EVENTS.has(name)) lines.push(`type Events${name} = None<LostEvents<${before}, ${after}>>;`);
  else if (!RESULTS.has(name))
    lines.push(`export const make${name} = (value: ${before}): ${after} => value;`);
  if (ts.isInterfaceDeclaration(node)) {
    lines.push(`export const read${name} = (value: ${after}): ${before} | Widened<${before}> => value;`);
  }
  return lines;
}

const folder = join(here, 'typed');
mkdirSync(folder, { recursive: true });
const entries = new Map<string, { slug: string; statements: readonly ts.Statement[] }>();
for (const name of readdirSync(join(checkout, 'packages')).filter((item) => !/^cli$|\./.test(item))) {
  const root = join(checkout, 'packages', name);
  for (const file of readdirSync(join(root, 'examples')).filter((item) => item.endsWith('.ts'))) {
    copyFileSync(join(root, 'examples', file), join(folder, file));
  }
  for (const file of readdirSync(join(root, 'api'))) {
    const slug = file.replace('.api.md', '');
    const code = /```ts\n([^]*)```/.exec(readFileSync(join(root, 'api', file), 'utf8'))![1]!;
    const { statements } = ts.createSourceFile('api.d.ts', code, ts.ScriptTarget.Latest, true);
    entries.set(`@gpu/${name}${slug.slice(name.length).replace('-', '/')}`, { slug, statements });
  }
}

const exportedTypes = (specifier: string) =>
  (entries.get(specifier)?.statements ?? [])
    .filter((node) => isExported(node) && !ts.isFunctionDeclaration(node) && !ts.isVariableStatement(node))
    .map(nameOf);

for (const [specifier, { slug, statements }] of entries) {
  const lines = [
    `import * as today from '${specifier}';`,
    `import type { ${exportedTypes(specifier).join(', ')} } from '${specifier}';`,
    `import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';`,
  ];
  for (const node of statements.filter((item) => !ts.isExportDeclaration(item))) {
    const name = nameOf(node)!;
    if (ts.isImportDeclaration(node)) lines.push(print(node));
    else if (exportedTypes(MAIN_ENTRY[specifier]!).includes(name))
      lines.push(`import type { ${name} } from '${MAIN_ENTRY[specifier]}';`);
    else if (isExported(node)) lines.push('', ...uses(node, name));
    // A constant stays as it was released, for the types that are derived from it.
    if (ts.isVariableStatement(node)) lines.push(`declare ${print(node).replace(/^export /, '')}`);
    else if (
      !ts.isImportDeclaration(node) &&
      !isExported(node) &&
      !exportedTypes(MAIN_ENTRY[specifier]!).includes(name)
    )
      lines.push(print(node));
  }
  writeFileSync(join(folder, `${slug}.ts`), `${lines.join('\n')}\n`);
}
