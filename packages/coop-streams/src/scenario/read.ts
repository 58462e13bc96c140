import { readYaml } from '@gpu/report/files';
import { pathText, type Locate, type Scenario } from './scenario.js';
import { validateScenario } from './validate.js';

/** Lets an error that only a device can show, such as a grid over capacity, name the file and line too. */
const origins = new WeakMap<Scenario, Locate>();

export function locatorOf(scenario: Scenario): Locate {
  return origins.get(scenario) ?? pathText;
}

/**
 * Reads a scenario from a JSON or YAML file; `-` is standard input.
 *
 * @throws An `InputError` that names the line, the key and the cause.
 */
export async function readScenario(file: string): Promise<Scenario> {
  const { value, locate } = await readYaml(file, { noun: 'scenario' });
  const scenario = await validateScenario(value, locate);
  origins.set(scenario, locate);
  return scenario;
}
