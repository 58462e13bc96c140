import type { DeviceInfo } from '@gpu/hip-native';

/** Why managed memory cannot outgrow a device. */
export interface Obstacle {
  readonly kind: 'no-managed-memory' | 'architecture' | 'no-paging' | 'xnack' | 'shared-memory';
  readonly reason: string;
  readonly advice: string;
}

/** What workers of the managed strategy add to their environment. AMD's runtime reads it only as it starts. */
export const pagingEnvironment = { HSA_XNACK: '1' } as const;

const otherStrategies = 'Use the staged or zero-copy strategy, which need no paging.';

export const sharedMemoryMeaning =
  "This device shares the host's memory, so there is no second pool to overflow into and no link to cross. " +
  "A working set can exceed the device's share, but never the host's memory.";

/** Whether a process with this view of the device retries page faults. NVIDIA has no such mode. */
export function xnackOf({ vendor, target }: DeviceInfo): 'on' | 'off' | 'unsupported' | 'not applicable' {
  if (vendor !== 'amd') return 'not applicable';
  return target.includes('xnack+') ? 'on' : target.includes('xnack-') ? 'off' : 'unsupported';
}

/** The obstacle, if there is one, for a process that was started with {@link pagingEnvironment}. */
export function pagingObstacle(info: DeviceInfo, wsl: boolean): Obstacle | undefined {
  const { arch, vendor, capabilities } = info;
  const obstacle = (kind: Obstacle['kind'], reason: string, advice = otherStrategies): Obstacle => ({
    kind,
    reason,
    advice,
  });
  if (!capabilities.managedMemory) return obstacle('no-managed-memory', 'The device has no managed memory.');
  if (arch === 'gfx906' || arch === 'gfx908') {
    return obstacle('architecture', `${arch} cannot oversubscribe managed memory.`);
  }
  if (wsl && !info.emulated) {
    return obstacle('no-paging', 'Under WSL2, managed memory is not paged and cannot exceed the device.');
  }
  if (capabilities.integrated) {
    return obstacle('shared-memory', sharedMemoryMeaning, "Size working sets by the host's free memory.");
  }
  if (vendor === 'nvidia' && !capabilities.concurrentManagedAccess) {
    return obstacle('no-paging', 'The device has no concurrent managed access, so it cannot page on demand.');
  }
  switch (xnackOf(info)) {
    case 'off':
      return obstacle(
        'xnack',
        'XNACK is off even with HSA_XNACK=1, so kernels cannot fault pages in and managed memory stays on the host.',
        `Boot with amdgpu.noretry=0, on a kernel with HMM (CONFIG_HSA_AMD_SVM). Or: ${otherStrategies}`,
      );
    case 'unsupported':
      return obstacle(
        'xnack',
        `${arch} has no XNACK, so kernels cannot fault pages in and managed memory stays on the host.`,
      );
    default:
      return undefined;
  }
}

/** Why managed memory may not be used on this device at all, if it may not. */
export function managedBan(info: DeviceInfo, allowed: boolean): string | undefined {
  if (info.capabilities.managedForbidden) return 'GPU_SDK_FORBID_MANAGED is set, and this is a real GPU.';
  if (info.emulated || allowed) return undefined;
  return 'Oversubscribed managed memory can hang a real GPU, so it runs only with --allow-managed.';
}
