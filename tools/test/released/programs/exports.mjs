// Prints what each entry point exports at run time. Usage: exports.mjs import|require SPECIFIER...
import { createRequire } from 'node:module';

const [how, ...specifiers] = process.argv.slice(2);
const load = how === 'import' ? (specifier) => import(specifier) : createRequire(import.meta.url);

function describe(value) {
  if (typeof value === 'function') return { type: 'function' };
  if (Array.isArray(value)) return { type: 'array', members: value.map((item) => item.id ?? item) };
  return { type: typeof value, members: typeof value === 'object' ? Object.keys(value) : [value] };
}

const entries = {};
for (const specifier of specifiers) {
  const exported = Object.entries(await load(specifier));
  entries[specifier] = Object.fromEntries(exported.map(([name, value]) => [name, describe(value)]));
}
console.log(JSON.stringify(entries));
