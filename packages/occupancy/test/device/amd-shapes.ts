// The units in each shader engine of each die. The totals are the products'; which engines are smaller is made up.
export const MI300X = Array.from({ length: 8 }, (_, die) => (die % 2 ? [10, 9, 10, 9] : [9, 9, 10, 10]));
export const MI250X = [[14, 14, 13, 14, 14, 14, 13, 14]];
export const RX_7900_GRE = [[7, 7, 6, 7, 6, 7]];

/** The ids that `gpu::unit_id()` gives on such a device. */
export function amdUnits(dies: number[][]): number[] {
  return dies.flatMap((engines, die) =>
    engines.flatMap((units, engine) =>
      Array.from({ length: units }, (_, unit) => 256 * die + 32 * engine + unit),
    ),
  );
}
