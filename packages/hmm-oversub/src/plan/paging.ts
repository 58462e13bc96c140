import type { DeviceInfo } from '@gpu/hip-native';

/** Why managed memory cannot outgrow a device. */
export interface Obstacle {
  readonly kind: 'no-managed-memory' | 'architecture' | 'no-paging' | 'xnack' | 'shared-memory';
  /** A short clause. */
  readonly cause: string;
  /** The same clause, followed by its effect where that is not plain. */
  readonly reason: string;
  readonly advice: string;
}

/** What workers of the managed strategy add to their environment. AMD's runtime reads it only as it starts. */
export const PAGING_ENVIRONMENT = { HSA_XNACK: '1' } as const;

const OTHER_STRATEGIES = 'Use the staged or zero-copy strategy, which need no paging.';
const STAYS_ON_HOST = 'kernels cannot fault pages in and managed memory stays on the host';

function obstacle(kind: Obstacle['kind'], cause: string, effect = '', advice = OTHER_STRATEGIES): Obstacle {
  return { kind, cause, reason: effect ? `${cause}, so ${effect}` : cause, advice };
}

export const SHARED_MEMORY: Obstacle = obstacle(
  'shared-memory',
  "this device shares the host's memory",
  'there is no second pool to overflow into and no link to cross',
  "A working set can exceed the device's share, but never the host's memory.",
);

/** Whether a process with this view of the device retries page faults. NVIDIA has no such mode. */
export function xnackOf({ vendor, target }: DeviceInfo): 'on' | 'off' | 'unsupported' | 'not applicable' {
  if (vendor !== 'amd') return 'not applicable';
  return target.includes('xnack+') ? 'on' : target.includes('xnack-') ? 'off' : 'unsupported';
}

/** The obstacle, if there is one, for a process that was started with {@link PAGING_ENVIRONMENT}. */
export function pagingObstacle(info: DeviceInfo, wsl: boolean): Obstacle | undefined {
  const { arch, vendor, capabilities } = info;
  if (!capabilities.managedMemory) return obstacle('no-managed-memory', 'the device has no managed memory');
  if (arch === 'gfx906' || arch === 'gfx908') {
    return obstacle('architecture', `a ${arch} cannot oversubscribe managed memory`);
  }
  if (wsl) return obstacle('no-paging', 'WSL2 does not page managed memory', 'it cannot exceed the device');
  if (capabilities.integrated) return SHARED_MEMORY;
  if (vendor === 'nvidia' && !capabilities.concurrentManagedAccess) {
    return obstacle('no-paging', 'the device has no concurrent managed access', 'it cannot page on demand');
  }
  switch (xnackOf(info)) {
    case 'off':
      return obstacle(
        'xnack',
        'XNACK is off even with HSA_XNACK=1',
        STAYS_ON_HOST,
        `Boot with amdgpu.noretry=0, on a kernel with HMM (CONFIG_HSA_AMD_SVM). Or: ${OTHER_STRATEGIES}`,
      );
    case 'unsupported':
      return obstacle('xnack', `a ${arch} has no XNACK`, STAYS_ON_HOST);
    default:
      return undefined;
  }
}

/** A clause that says why managed memory may not be used on this device at all, if it may not. */
export function managedBan(info: DeviceInfo, allowed: boolean): string | undefined {
  if (info.capabilities.managedForbidden) return 'GPU_SDK_FORBID_MANAGED is set, and this is a real GPU';
  if (info.managedCannotHang || allowed) return undefined;
  return 'oversubscribed managed memory can hang a real GPU, so it runs only with --allow-managed';
}
