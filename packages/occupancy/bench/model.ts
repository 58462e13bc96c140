// How many queries a second the model answers: tsx packages/occupancy/bench/model.ts
import { occupancy, type OccupancyQuery } from '@gpu/occupancy';
import { median, robustSpread } from '@gpu/core';
import { renderTable } from '@gpu/report';

const TARGET = 2e6;
const QUERIES = 4096;
const PASSES = 50;
const REPEATS = 9;
const KEPT = 64;

/** Launches that differ in every input, some of which cannot launch. */
function launches(archs: string[]): OccupancyQuery[] {
  return Array.from({ length: QUERIES }, (_, i) => ({
    arch: archs[i % archs.length]!,
    blockSize: 32 * (1 + ((i * 7) % 32)),
    registers: 16 + ((i * 37) % 151),
    staticShared: (i * 1237) % 16_384,
    dynamicShared: i % 3 === 0 ? (i * 7919) % 49_152 : 0,
    sgprs: 16 + ((i * 13) % 86),
  }));
}

function queriesPerSecond(queries: OccupancyQuery[]): number {
  // Keeping the latest results stops the optimizer from leaving any part of them out.
  const results = Array.from<unknown>({ length: KEPT });
  const start = performance.now();
  for (let pass = 0; pass < PASSES; pass++) {
    for (let i = 0; i < QUERIES; i++) results[i % KEPT] = occupancy(queries[i]!);
  }
  return (PASSES * QUERIES * 1000) / (performance.now() - start);
}

const mixes = {
  NVIDIA: ['sm_70', 'sm_80', 'sm_89', 'sm_90', 'sm_120'],
  AMD: ['gfx906', 'gfx90a', 'gfx950', 'gfx1100', 'gfx1250'],
  'both, by product name': ['H100', 'MI300X', 'sm_100a', 'gfx90a:xnack+', '8.6'],
};
const rows = Object.entries(mixes).map(([name, archs]) => {
  const queries = launches(archs);
  const rates = Array.from({ length: REPEATS }, () => queriesPerSecond(queries));
  const met = median(rates) > TARGET;
  if (!met) process.exitCode = 1;
  return [name, median(rates) / 1e6, robustSpread(rates) / 1e6, TARGET / 1e6, met ? 'met' : 'missed'];
});
process.stdout.write(renderTable({ columns: ['Queries', 'Million/s', 'Spread', 'Target', ''], rows }));
