import { attempt, expandNodes, InputError, invalid } from '@gpu/core';
import { refuseNewerSchema } from '@gpu/core/text';
import schema from '../../schema/spec.schema.json';
import { readYaml } from '../files/read-yaml.js';
import { formatPath } from '../format-path.js';
import { nearKey } from '../near-key.js';
import { checkSchema } from '../schema.js';
import type { NodeKind, Spec } from './spec.js';

const CODE = 'invalid-spec';
/** The names that a report gives to modes. A misspelt one would fail every node. */
const MODE =
  /^(default|MIG \S+|MPS|(exclusive-process|prohibited) mode|display watchdog|\w+ partition|NPS\d+ memory|CU mask)$/i;
const MODES =
  'default, or modes such as MIG 1g.10gb, MPS, exclusive-process mode, CPX partition or NPS4 memory';
const NO_DEMANDS = ['$schema', 'schemaVersion', 'hosts'];

type Path = (string | number)[];

/** Each kind of node in a spec, with what it takes from the top of the file. */
export function kindsOf({ kinds = [{}], ...shared }: Spec): NodeKind[] {
  return kinds.map((kind) => {
    const checks = Object.keys({ ...shared.floors, ...kind.floors });
    const floors = checks.map((id) => [id, { ...shared.floors?.[id], ...kind.floors?.[id] }] as const);
    return { ...shared, ...kind, floors: checks.length > 0 ? Object.fromEntries(floors) : undefined };
  });
}

/** The nodes that a kind names. */
export function hostsOf({ hosts }: NodeKind): string[] {
  return hosts === undefined ? [] : expandNodes([hosts].flat().join());
}

export function validateSpec(
  value: unknown,
  locate = (path: Path): string => formatPath(['spec', ...path]),
  checks?: readonly string[],
): Spec {
  checkSchema(value, schema, { code: CODE, locate });
  const spec = value as Spec;
  const parts: [NodeKind, Path][] = (spec.kinds ?? []).map((kind, at) => [kind, ['kinds', at]]);
  for (const [{ hosts, mode, floors = {} }, path] of [[spec, []] as [NodeKind, Path], ...parts]) {
    if (hosts !== undefined && !attempt(() => hostsOf({ hosts }))) {
      throw invalid(locate([...path, 'hosts']), 'a host list such as gpu[001-016,020]', hosts, CODE);
    }
    if (mode?.split(',').some((one) => !MODE.test(one.trim())))
      throw invalid(locate([...path, 'mode']), MODES, mode, CODE);
    const unknown = checks && Object.keys(floors).find((id) => !checks.includes(id));
    if (unknown === undefined) continue;
    const near = nearKey(unknown, [...checks!]);
    const hint = near ? `did you mean ${near}?` : 'gpu check --list gives their ids';
    throw new InputError(CODE, `${locate([...path, 'floors', unknown])} is not a check; ${hint}`);
  }
  kindsOf(spec).forEach((kind, at) => {
    if (Object.entries(kind).some(([key, value]) => value !== undefined && !NO_DEMANDS.includes(key))) return;
    const place = locate(spec.kinds ? ['kinds', at] : []);
    throw new InputError(CODE, `${place} asks nothing of a node; give it a key such as model or count`);
  });
  return spec;
}

/**
 * Reads a spec from a YAML or JSON file; `-` is standard input. With `checks`, the ids of all the checks that
 * exist, a floor for any other is refused.
 *
 * @throws An `InputError` that names the line, the key and the cause.
 */
export async function readSpec(file: string, options: { checks?: readonly string[] } = {}): Promise<Spec> {
  const { value, locate } = await readYaml(file, { noun: 'spec', textKeys: ['driver'] });
  const stated = Object(value) as Record<string, unknown>;
  refuseNewerSchema(stated, file);
  if ('results' in stated) {
    throw new InputError(CODE, `${file} is a report, not a spec. gpu spec writes a spec from it`);
  }
  return validateSpec(value, locate, options.checks);
}
