// The units that a cooperative grid is certain to reach on AMD. docs/amd-dispatch.md gives the rules.

/** The units of one die of an MI300X or MI300A, and of an MI355X. Runtimes before HIP 7 do not count dies. */
const UNITS_PER_DIE: Readonly<Record<string, number>> = { gfx942: 38, gfx950: 32 };
/** The shader engines on each of those dies. They are taken to differ by one unit at most. */
const ENGINES_PER_DIE = 4;

/** AMD's own limit, where it has one. It is from ROCr's amd_gpu_agent.cpp, under HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT. */
export function cooperativeLimit(arch: string, units: number): number | undefined {
  return arch === 'gfx90a' ? Math.max(0, (units & ~7) - 8) : undefined;
}

/** The units that are left when every shader engine counts as the smallest, where the dies are known. */
export function evenUnits(arch: string, units: number, dieCount = 1): number | undefined {
  const perDie = dieCount > 1 ? units / dieCount : UNITS_PER_DIE[arch];
  return perDie && units % perDie === 0 ? units - (units / perDie) * (perDie % ENGINES_PER_DIE) : undefined;
}
