import { InputError } from './errors.js';
import { invalid } from './validate.js';

const MAX_NODES = 100_000;
/** A name becomes a file name and an argument, so it holds no slash and starts with no dash or dot. */
const NODE_NAME = /^[a-z0-9][\w.-]{0,199}$/i;
const EXPECTED = 'a list of node names such as gpu[001-016,020],login2';

function tooMany(): InputError {
  return new InputError('too-many-nodes', `nodes must name at most ${MAX_NODES} nodes`);
}

function requireNodeName(name: string): string {
  if (NODE_NAME.test(name)) return name;
  throw invalid('nodes', EXPECTED, name);
}

function expandRanges(ranges: string, item: string): string[] {
  const numbers: string[] = [];
  for (const range of ranges.split(',')) {
    const [, first, last = first] = /^\s*(\d{1,15})(?:-(\d{1,15}))?\s*$/.exec(range) ?? [];
    if (!first || Number(last) < Number(first)) throw invalid('nodes', EXPECTED, item);
    if (numbers.length + Number(last) - Number(first) >= MAX_NODES) throw tooMany();
    for (let n = Number(first); n <= Number(last); n++) numbers.push(String(n).padStart(first.length, '0'));
  }
  return numbers;
}

function expandItem(item: string): string[] {
  // Splitting on a group leaves plain text at the even places, and what was in brackets at the odd ones.
  return item.split(/\[([^\]]*)\]/).reduce(
    (names, part, at) => {
      const endings = at % 2 ? expandRanges(part, item) : [part];
      if (names.length * endings.length > MAX_NODES) throw tooMany();
      return names.flatMap((name) => endings.map((ending) => name + ending));
    },
    [''],
  );
}

/** The names in a Slurm host list such as `gpu[001-016,020],rack[1-2]n[1-4]`, each once. Needs no Slurm. */
export function expandNodes(list: string): string[] {
  const names = new Set<string>();
  for (const item of list.match(/(?:\[[^[\]]*\]|[^\s,])+/g) ?? []) {
    for (const name of expandItem(item)) names.add(requireNodeName(name));
    if (names.size > MAX_NODES) throw tooMany();
  }
  if (names.size === 0) throw invalid('nodes', EXPECTED, list);
  return [...names];
}

let collator: Intl.Collator | undefined;

/** For sorting: puts `gpu9` before `gpu10`, and `580.9` before `580.10`. */
export function naturalOrder(a: string, b: string): number {
  return (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);
}

/** Names as a short host list that Slurm, pdsh and `expandNodes` read: `gpu[001-003,007]`. */
export function compressNodes(names: Iterable<string>): string {
  const families: { prefix: string; runs: [first: string, last: string][] }[] = [];
  for (const name of [...new Set(names)].sort(naturalOrder)) {
    const [, prefix = name, digits] = (NODE_NAME.test(name) && /^(.*?)(\d{1,15})$/.exec(name)) || [];
    const family = families.at(-1);
    const run = family?.runs.at(-1);
    if (!digits || !run || family?.prefix !== prefix)
      families.push({ prefix, runs: digits ? [[digits, digits]] : [] });
    else if (String(Number(run[1]) + 1).padStart(run[0].length, '0') === digits) run[1] = digits;
    else family.runs.push([digits, digits]);
  }
  return families
    .map(({ prefix, runs }) => {
      const ranges = runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(',');
      return /[,-]/.test(ranges) ? `${prefix}[${ranges}]` : prefix + ranges;
    })
    .join(',');
}
