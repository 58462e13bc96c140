/** What is wrong with a scenario on any device. */
import { InputError, invalid, parseSize } from '@gpu/report';
import type { ErrorObject, ValidateFunction } from 'ajv';
import schema from '../../schema/scenario.schema.json';
import { checkNames, submissionOrder } from './order.js';
import type { Locate, Scenario } from './scenario.js';

const CODE = 'invalid-scenario';

let compiled: ValidateFunction<Scenario> | undefined;

async function compile(): Promise<ValidateFunction<Scenario>> {
  const { Ajv } = await import('ajv');
  const options = { verbose: true, allowUnionTypes: true, validateSchema: false, meta: false };
  return new Ajv(options).compile<Scenario>(schema);
}

function refusal(error: ErrorObject, locate: Locate): InputError {
  const { instancePath, keyword, params, data } = error;
  const { title, properties } = error.parentSchema as { title: string; properties?: object };
  const path = instancePath
    .split('/')
    .slice(1)
    .map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  if (keyword === 'required') {
    return new InputError(CODE, `${locate(path)} must have the key ${params.missingProperty as string}`);
  }
  if (keyword !== 'additionalProperties') return invalid(locate(path), title, data, CODE);
  const known = Object.keys(properties!).filter((key) => key !== '$schema');
  const place = locate([...path, params.additionalProperty as string]);
  return new InputError(CODE, `${place} is an unknown key; the keys here are ${known.join(', ')}`);
}

function checkValues({ launches, expect = [] }: Scenario, locate: Locate): void {
  launches.forEach(({ kind, clusterSize, shared = 0 }, at) => {
    parseSize(shared, locate(['launches', at, 'shared']));
    if ((kind === 'cluster') === (clusterSize !== undefined)) return;
    const expected =
      kind === 'cluster' ? 'given for the kind cluster' : 'left out unless the kind is cluster';
    throw invalid(locate(['launches', at, 'clusterSize']), expected, clusterSize, CODE);
  });
  expect.forEach((expectation, at) => {
    if (!('ratio' in expectation)) return;
    const { min, max } = expectation.ratio;
    if (min === undefined && max === undefined) {
      throw new InputError(CODE, `${locate(['expect', at, 'ratio'])} must have min or max`);
    }
    if (min! > max!) throw invalid(locate(['expect', at, 'ratio', 'max']), `at least min, ${min}`, max, CODE);
  });
}

export async function validateScenario(value: unknown, locate: Locate): Promise<Scenario> {
  const matches = (compiled ??= await compile());
  if (!matches(value)) throw refusal(matches.errors![0]!, locate);
  checkValues(value, locate);
  checkNames(value, locate);
  submissionOrder(value, locate);
  return value;
}
