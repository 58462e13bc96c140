import { invalid, parseSize, requireInteger } from '@gpu/report';
import { architectureName } from '../model/architecture-names.js';
import { matchesWhole, type Named, namesOf } from './names/patterns.js';
import { readStored } from './stored-file.js';

/** How the kernels that match a pattern are really launched. For each field, the first rule that gives it wins. */
export interface LaunchRule {
  /** A whole name, mangled or not, in which `*` is any text; or a `/regular expression/`. */
  kernel: string;
  /** Only on this architecture. */
  arch?: string;
  blockSize?: number;
  dynamicShared?: number;
  /** NVIDIA: the preferred share of shared memory, in percent. */
  carveout?: number;
}

export type Launch = Omit<LaunchRule, 'kernel' | 'arch'>;

const FIELDS = ['kernel', 'arch', 'blockSize', 'dynamicShared', 'carveout'];
const EXAMPLE = '{ "launches": [{ "kernel": "gemm*", "blockSize": 256, "dynamicShared": "48KiB" }] }';
const MAX_RULES = 10_000;
const MAX_BLOCK_SIZE = 1024;
const MAX_SHARED = 2 ** 30;

/** An integer, also as a script may have quoted it. */
const unquoted = (value: unknown): unknown =>
  typeof value === 'string' && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;

function threads(label: string, value: unknown): number {
  const sizes: unknown[] = Array.isArray(value) && value.length >= 1 && value.length <= 3 ? value : [value];
  const product = sizes.reduce<number>(
    (all, size) => all * requireInteger(label, unquoted(size), 1, MAX_BLOCK_SIZE),
    1,
  );
  return requireInteger(label, product, 1, MAX_BLOCK_SIZE);
}

/** Checks the values of a launch, and reads sizes such as `48KiB` and shapes such as `[16, 16]`. */
export function checkLaunch(given: { [Field in keyof Launch]?: unknown }, prefix = ''): Launch {
  const { blockSize = null, dynamicShared = null, carveout = null } = given;
  const launch: Launch = {};
  if (blockSize !== null) launch.blockSize = threads(`${prefix}blockSize`, blockSize);
  if (dynamicShared !== null) {
    const label = `${prefix}dynamicShared`;
    const bytes = typeof dynamicShared === 'string' ? parseSize(dynamicShared, label) : dynamicShared;
    launch.dynamicShared = requireInteger(label, bytes, 0, MAX_SHARED);
  }
  if (carveout !== null) launch.carveout = requireInteger(`${prefix}carveout`, unquoted(carveout), -1, 100);
  return launch;
}

function checkRule(value: unknown, label: string): LaunchRule {
  if (typeof value !== 'object' || value === null) throw invalid(label, 'an object', value);
  const { kernel, arch = null } = value as Record<string, unknown>;
  // A misspelt field would leave the assumption in force, and give a plausible wrong number.
  const stray = Object.keys(value).find((field) => !FIELDS.includes(field) && field !== 'comment');
  if (stray !== undefined)
    throw invalid(`each field of ${label}`, `one of ${FIELDS.join(', ')}, comment`, stray);
  if (typeof kernel !== 'string' || !kernel.trim())
    throw invalid(`${label}.kernel`, 'a name or a pattern', kernel);
  matchesWhole(`${label}.kernel`, kernel);
  const launch = checkLaunch(value, `${label}.`);
  if (Object.keys(launch).length === 0)
    throw invalid(label, 'a rule with blockSize, dynamicShared or carveout', value);
  if (arch === null) return { kernel: kernel.trim(), ...launch };
  const name = typeof arch === 'string' ? architectureName(arch) : undefined;
  if (!name) throw invalid(`${label}.arch`, 'an architecture such as sm_90, gfx942 or H100', arch);
  return { kernel: kernel.trim(), arch: name, ...launch };
}

export function checkRules(rules: unknown): LaunchRule[] {
  if (!Array.isArray(rules)) throw invalid('launches', `a list of rules, as in ${EXAMPLE}`, rules);
  requireInteger('the number of launches', rules.length, 0, MAX_RULES);
  return rules.map((rule, at) => checkRule(rule, `launches[${at}]`));
}

/**
 * The rules of a launches file: `{ "launches": [...] }`, or the list alone. `path` names it in errors.
 * @throws InputError `invalid-launches`, naming the rule and the field.
 */
export function parseLaunches(text: string, path = 'the text'): LaunchRule[] {
  const file = { path, what: 'a launches file', code: 'invalid-launches' };
  return readStored(text, file, (value) => checkRules(Array.isArray(value) ? value : value.launches));
}

/** Finds each kernel's launch, and keeps count of the rules that applied to none. */
export class LaunchMatcher {
  readonly unused: Set<LaunchRule>;
  readonly #tests: [LaunchRule, (names: string[]) => boolean][];
  /** A library has each name once for every architecture. */
  readonly #byName = new Map<string, LaunchRule[]>();

  constructor(rules: LaunchRule[]) {
    this.unused = new Set(rules);
    this.#tests = rules.map((rule) => [rule, matchesWhole('kernel', rule.kernel)]);
  }

  launchOf(kernel: Named, arch: string): Launch {
    let launch: Launch = {};
    if (this.#tests.length === 0) return launch;
    let rules = this.#byName.get(kernel.name);
    if (!rules) {
      const names = namesOf(kernel);
      rules = this.#tests.filter(([, test]) => test(names)).map(([rule]) => rule);
      this.#byName.set(kernel.name, rules);
    }
    for (const rule of rules) {
      if (rule.arch !== undefined && rule.arch !== arch) continue;
      this.unused.delete(rule);
      launch = { ...rule, ...launch };
    }
    return launch;
  }
}
