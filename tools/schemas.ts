/** `npm run schemas` writes the JSON Schema of every type whose comment says `@schema NAME`. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { createFormatter, createParser, DEFAULT_CONFIG, SchemaGenerator } from 'ts-json-schema-generator';
import ts from 'typescript';

// oxlint-disable-next-line no-explicit-any -- a schema is arbitrary JSON
type Schema = Record<string, any>;

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const CONFIG = {
  ...DEFAULT_CONFIG,
  topRef: false,
  additionalProperties: true,
  extraTags: ['additionalProperties', 'integer', 'open'],
};

/** Other people's schemas may refer to these definitions, which the first release published. */
const REPORT_ALIASES = {
  tool: { $ref: '#/properties/tool' },
  host: { $ref: '#/properties/host' },
  device: { $ref: '#/definitions/deviceRecord' },
};

const lowerFirst = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

/** An `@open` union checks a value only against the choices whose required keys it has. */
function openUnion(choices: Schema[], definitions: Schema): Schema {
  const targets = choices.map((choice): Schema => definitions[choice.$ref?.split('/').at(-1)] ?? choice);
  const rules = targets.flatMap(({ type, required }, at) =>
    // oxlint-disable-next-line no-thenable -- `then` is a keyword of JSON Schema
    type === 'object' ? [{ if: { type, required }, then: choices[at] }] : [],
  );
  if (rules.length < choices.length) return { allOf: rules };
  const shared = (key: string): boolean => targets.every(({ required }) => required.includes(key));
  return { type: 'object', required: targets[0]!.required.filter(shared), allOf: rules };
}

/** Applies our own two tags, and names the definitions as JSON names things. */
function finish(generated: Schema): Schema {
  const { definitions = {} } = generated;
  const text = JSON.stringify(generated, (key, value: unknown) => {
    if (typeof value === 'string') {
      if (key === '$ref') return value.replace(/[^/]+$/, lowerFirst);
      return key === 'description'
        ? value.replace(/\{@link\s+([^}]*?)\s*\}/g, '$1').replace(/ +/g, ' ')
        : value;
    }
    if (typeof value !== 'object' || value === null || Array.isArray(value) || key === 'properties')
      return value;
    if (key === 'definitions') {
      return Object.fromEntries(Object.entries(value).map(([name, schema]) => [lowerFirst(name), schema]));
    }
    const { integer, open, ...schema } = value as Schema;
    if (integer !== undefined) {
      const whole = (type: string): string => (type === 'number' ? 'integer' : type);
      if (schema.items) schema.items = { ...schema.items, integer };
      else if (schema.type)
        schema.type = Array.isArray(schema.type) ? schema.type.map(whole) : whole(schema.type);
    }
    if (open === undefined) return schema;
    const { description, ...usual } = schema;
    // Of a type that is no union, the schema shows the usual form and takes any other.
    const rules = schema.anyOf ? openUnion(schema.anyOf, definitions) : { anyOf: [usual, {}] };
    return { description: `${description} ${open}`, ...rules };
  });
  return JSON.parse(text) as Schema;
}

/** The schemas that the types call for, by the path of each one's file. */
export function generateSchemas(): Map<string, Schema> {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), (path) => ts.sys.readFile(path));
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const tagged = fileNames.filter(
    (file) => relative(ROOT, file).startsWith('packages') && readFileSync(file, 'utf8').includes('@schema '),
  );
  const program = ts.createProgram(tagged, options);
  // Making the checker links each node to its parent, which the search for tags needs.
  program.getTypeChecker();
  const schemas = new Map<string, Schema>();
  for (const file of tagged) {
    for (const node of program.getSourceFile(file)!.statements) {
      const tag = ts.getJSDocTags(node).find(({ tagName }) => tagName.text === 'schema');
      if (!tag) continue;
      const $id = `${ts.getTextOfJSDocComment(tag.comment)!.trim()}.schema.json`;
      const generator = new SchemaGenerator(
        program,
        createParser(program, CONFIG),
        createFormatter(CONFIG),
        CONFIG,
      );
      const { $schema, definitions, ...schema } = finish(generator.createSchemaFromNodes([node]));
      const aliases = $id === 'report.schema.json' ? REPORT_ALIASES : {};
      // A type in `src/` or `examples/` has its schema in the `schema/` folder of the package or the examples.
      const folder = /^packages\/[^/]+(\/examples)?/.exec(relative(ROOT, file))![0];
      const path = join(ROOT, folder, 'schema', $id);
      schemas.set(path, { $schema, $id, ...schema, definitions: { ...definitions, ...aliases } });
    }
  }
  return schemas;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, schema] of generateSchemas()) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      await format(JSON.stringify(schema), { ...(await resolveConfig(path)), parser: 'json' }),
    );
    console.log(relative(ROOT, path));
  }
}
