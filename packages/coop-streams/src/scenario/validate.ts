/** What is wrong with a scenario on any device. */
import { InputError, invalid, parseSize } from '@gpu/core';
import schema from '../../schema/scenario.schema.json';
import { checkNames, submissionOrder } from './order.js';
import type { Locate, Scenario } from './scenario.js';

const CODE = 'invalid-scenario';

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
  // The validator is slow to load, and the checks never need it.
  const { checkSchema } = await import('@gpu/report/schema');
  checkSchema(value, schema, { code: CODE, locate });
  const scenario = value as Scenario;
  checkValues(scenario, locate);
  checkNames(scenario, locate);
  submissionOrder(scenario, locate);
  return scenario;
}
