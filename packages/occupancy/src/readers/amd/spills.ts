import type { KernelInfo } from '../kernel-info.js';

const VGPR_BYTES = 4;

/** SGPRs spill into the lanes of a VGPR, so they are spills but take no bytes of a thread's memory. */
export function amdSpills(vgprs: number, sgprs: number): Pick<KernelInfo, 'spills' | 'spillBytes'> {
  return { spills: vgprs + sgprs > 0, spillBytes: vgprs * VGPR_BYTES };
}
