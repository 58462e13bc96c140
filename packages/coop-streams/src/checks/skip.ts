import type { CheckSetting } from '@gpu/check';

export function skipWithoutCooperativeLaunch({ info }: Pick<CheckSetting, 'info'>): string | undefined {
  return info.capabilities.cooperativeLaunch ? undefined : 'the device has no cooperative launch';
}
