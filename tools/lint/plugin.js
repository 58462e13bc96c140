/** The project's own rules for oxlint. This is JavaScript because oxlint cannot load TypeScript on Node 20. */
import { dirname, resolve } from 'node:path';

/** The packages from the bottom up. One may import only from the layers below its own. */
const LAYERS = [
  ['core'],
  ['emulator'],
  ['hip-native', 'report'],
  ['check'],
  ['occupancy', 'inject'],
  ['profile', 'tune', 'health', 'coop-streams', 'hmm-oversub', 'fleet'],
  ['cotenant'],
  ['cli'],
];

/** Exports that were released with a lower-case name, and the symbols of units, whose case is their meaning. */
const KEPT_SPELLINGS = new Set(['backends', 'checks', 'emulatorArch', 'faults', 'KiB', 'MiB', 'GiB']);

const UPPER_SNAKE_CASE = /^[A-Z][A-Z\d]*(_[A-Z\d]+)*$/;

const packageOf = (path) => /.*\/packages\/([^/]+)\//.exec(path)?.[1];
const layerOf = (name) => LAYERS.findIndex((layer) => layer.includes(name));

function importProblem(file, specifier) {
  const own = packageOf(file);
  if (specifier.startsWith('.')) {
    const leaves = packageOf(resolve(dirname(file), specifier)) !== own;
    return leaves && 'This path leaves the package. Import another package by its public name.';
  }
  const other = /^@gpu\/([^/]+)/.exec(specifier)?.[1];
  if (other === undefined) return false;
  const unlisted = [own, other].find((name) => layerOf(name) < 0);
  if (unlisted) return `@gpu/${unlisted} has no layer. Give it one in tools/lint/plugin.js.`;
  return layerOf(other) >= layerOf(own) && `Imports point down, and @gpu/${other} is not below @gpu/${own}.`;
}

const layers = {
  create(context) {
    function check(node) {
      const specifier = node.source?.value;
      const message = typeof specifier === 'string' && importProblem(context.filename, specifier);
      if (message) context.report({ node, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      TSImportType: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

const noInternalExports = {
  create(context) {
    function check(node) {
      if (!context.sourceCode.getCommentsBefore(node).some(({ value }) => /(^|\s)@internal\b/.test(value)))
        return;
      context.report({
        node,
        message:
          'Packages use only the public API of others. Make this public, or drop the tag and keep it out of the entry point.',
      });
    }
    return { ExportAllDeclaration: check, ExportNamedDeclaration: check, ExportSpecifier: check };
  },
};

/** Whether an expression is made of literals and other constants alone. */
function isPlainData(node) {
  switch (node?.type) {
    case 'Literal':
      return true;
    case 'Identifier':
      return UPPER_SNAKE_CASE.test(node.name) || ['undefined', 'Infinity', 'NaN'].includes(node.name);
    case 'TemplateLiteral':
      return node.expressions.every(isPlainData);
    case 'ArrayExpression':
      return node.elements.every(isPlainData);
    case 'ObjectExpression':
      return node.properties.every(isPlainData);
    case 'Property':
      return isPlainData(node.value);
    case 'BinaryExpression':
      return isPlainData(node.left) && isPlainData(node.right);
    case 'SpreadElement':
    case 'UnaryExpression':
      return isPlainData(node.argument);
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return isPlainData(node.expression);
    case 'NewExpression':
      return ['Set', 'Map'].includes(node.callee.name) && isPlainData(node.arguments[0]);
    default:
      return false;
  }
}

/** An empty list or object is there to be filled, so it is state and not a constant. */
const isEmpty = (node) => (node.elements ?? node.properties)?.length === 0;

const constantCase = {
  create(context) {
    function check({ kind, declarations }) {
      for (const { id, init } of kind === 'const' ? declarations : []) {
        if (id.type !== 'Identifier' || !isPlainData(init) || isEmpty(init)) continue;
        if (UPPER_SNAKE_CASE.test(id.name) || KEPT_SPELLINGS.has(id.name)) continue;
        context.report({
          node: id,
          message: `${id.name} is plain data of a module, so write it in UPPER_SNAKE_CASE.`,
        });
      }
    }
    return {
      'Program > VariableDeclaration': check,
      'Program > ExportNamedDeclaration > VariableDeclaration': check,
    };
  },
};

const pageScript = {
  create(context) {
    const built = new Set();
    const message = "A page's script is a TypeScript module: import script from './page-script.ts?script'.";
    return {
      ImportDeclaration({ source, specifiers }) {
        if (source.value.endsWith('?script')) built.add(specifiers[0]?.local.name);
      },
      'CallExpression[callee.name="renderPage"] > ObjectExpression > Property[key.name="script"]'(node) {
        if (!built.has(node.value.name)) context.report({ node, message });
      },
      'Literal, TemplateElement'(node) {
        const text = node.type === 'Literal' ? node.value : node.value.raw;
        if (typeof text === 'string' && /<script\b/i.test(text)) context.report({ node, message });
      },
    };
  },
};

export default {
  meta: { name: 'gpu' },
  rules: {
    layers,
    'no-internal-exports': noInternalExports,
    'constant-case': constantCase,
    'page-script': pageScript,
  },
};
