import { withoutParameters, withoutTemplateArguments } from '@gpu/core';

/** The ways that people name a function: in full, then without parameters, template arguments and namespaces. */
export function spellings(name: string): string[] {
  const instance = withoutParameters(name);
  const template = withoutTemplateArguments(instance);
  const scope = template.lastIndexOf('::');
  if (scope < 0) return [name, instance, template];
  return [name, instance, template, instance.slice(scope + 2), template.slice(scope + 2)];
}

const ROOM_FOR_PARAMETERS = 100;
export const LONGEST = 200;

/** A name for a table. A long one loses its parameters, and a very long one its middle. */
export function shortName(name: string): string {
  const short = name.length > ROOM_FOR_PARAMETERS ? withoutParameters(name) : name;
  return short.length > LONGEST ? `${short.slice(0, LONGEST * 0.7)}…${short.slice(-LONGEST * 0.3)}` : short;
}
