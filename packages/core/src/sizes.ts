/** A size in three dimensions. */
export type Triple = [x: number, y: number, z: number];

/** A count, or a list of one to three, in all three dimensions. It is undefined unless each is an integer of at least 1. */
export function tripleOf(size: unknown): Triple | undefined {
  const given = (Array.isArray(size) ? size : [size]) as number[];
  const triple = [...given, 1, 1].slice(0, 3) as Triple;
  const isSound = triple.every((count) => Number.isSafeInteger(count) && count >= 1);
  return isSound && given.length >= 1 && given.length <= 3 ? triple : undefined;
}

/** The product of a size's dimensions. */
export function volume(size: number | readonly (number | undefined)[]): number {
  return typeof size === 'number' ? size : size.reduce<number>((product, count = 1) => product * count, 1);
}

/** The largest multiple of `step` that is at most `value`. */
export function roundDown(value: number, step: number): number {
  return Math.floor(value / step) * step;
}

/** The smallest multiple of `step` that is at least `value`. */
export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
