/** A topology with AMD's ids, from the number of units in each engine of each die. */
function amdTopology(engineSizes) {
  const engines = engineSizes.map((sizes, die) =>
    sizes.map((size, engine) => Array.from({ length: size }, (_, unit) => (die << 8) | (engine << 5) | unit)),
  );
  const pools = engines.flat();
  return {
    units: pools.flat(),
    groups: pools,
    pools,
    dies: engines.map((die) => die.flat()),
    source: 'unit-ids',
  };
}

/** 304 CUs. Each die has lost two of its 40, and not in the same engines. */
export const MI300X = amdTopology(
  Array.from({ length: 8 }, (_, die) => [0, 1, 2, 3].map((engine) => ((engine + die) % 4 < 2 ? 9 : 10))),
);
/** One of its two devices: 110 CUs. */
export const MI250X = amdTopology([[14, 14, 13, 14, 14, 14, 13, 14]]);
/** A Radeon RX 7900 XT has 42 WGPs, each of which takes two blocks to fill. */
export const RDNA = amdTopology([[8, 7, 6, 8, 7, 6]]);
