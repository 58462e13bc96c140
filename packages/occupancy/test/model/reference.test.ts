import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { clusterOccupancy, occupancy, suggestBlockSize } from '../../src/index.js';

function table(name) {
  const text = readFileSync(new URL(`../reference/${name}.csv`, import.meta.url), 'utf8');
  const [header, ...lines] = text.trim().split(/\r?\n/);
  const columns = header.split(',');
  return lines.map((line) =>
    Object.fromEntries(line.split(',').map((cell, i) => [columns[i], isNaN(cell) ? cell : Number(cell)])),
  );
}

function expectEveryRow(name, count, answer) {
  const rows = table(name);
  expect(rows).toHaveLength(count);
  const wrong = rows
    .map((row) => ({ row, model: answer(row) }))
    .filter(({ row, model }) => Object.entries(model).some(([column, value]) => row[column] !== value));
  expect(wrong.slice(0, 5)).toEqual([]);
}

const nvidia = (row) => ({
  arch: row.arch ?? 'sm_90',
  registers: row.registers,
  staticShared: row.static_smem,
  dynamicShared: row.dynamic_smem,
  maxDynamicShared: row.max_dynamic_smem,
  barriers: row.barriers,
  carveout: row.carveout,
  blockSize: row.block_size,
});

describe('the model equals', () => {
  const blocks = (row) => ({ blocks_per_sm: occupancy(nvidia(row)).blocksPerUnit });

  it("an H100's driver on blocks", () => expectEveryRow('h100-blocks', 2828, blocks));

  it("NVIDIA's calculator on every architecture", () => expectEveryRow('nvidia-blocks', 3000, blocks));

  it("an H100's driver on the best block size", () =>
    expectEveryRow('h100-block-size', 224, (row) => {
      const best = suggestBlockSize({ ...nvidia(row), units: 132 });
      return { best_block_size: best.blockSize, min_grid_size: best.minGridSize };
    }));

  it("an H100's driver on clusters", () =>
    expectEveryRow('h100-clusters', 935, (row) => {
      const clusters = clusterOccupancy({
        ...nvidia(row),
        clusterSize: row.cluster_size,
        nonPortable: row.non_portable === 1,
        groups: [8, 16, 16, 16, 16, 16, 18, 18, 2, 2, 2, 2],
      });
      return {
        ...blocks(row),
        max_active_clusters: clusters.maxActiveClusters,
        max_potential_cluster_size: clusters.maxClusterSize,
      };
    }));

  const amd = (row) => ({ arch: row.arch, waveSize: row.wave_size, agprs: row.agprs, sgprs: row.sgprs });

  it("LLVM's remark", () =>
    expectEveryRow('amdgpu-waves', 1350, (row) => ({
      occupancy_waves_per_simd: occupancy({
        ...amd(row),
        blockSize: row.workgroup_size,
        registers: row.vgprs,
        staticShared: row.lds_bytes,
      }).compilerWavesPerSimd,
    })));

  it('what people reported from hardware', () =>
    expectEveryRow('reported-cases', 8, (row) => ({
      blocks_per_unit: occupancy({
        ...amd(row),
        blockSize: row.block_size,
        registers: row.registers,
        staticShared: row.shared_bytes,
      }).blocksPerUnit,
    })));
});
