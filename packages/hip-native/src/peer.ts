import { GpuError } from '@gpu/core';
import type { Context } from './context.js';
import { PEER } from './driver/constants.js';
import { invalid } from './validate.js';

/** How one device reaches another's memory. */
export interface PeerLink {
  /** `direct` is NVLink or xGMI. With `none` there is no peer access, and a copy goes through the host. */
  readonly kind: 'direct' | 'pcie' | 'none';
  /** Links of one kind and rank are alike, as far as the runtime says. It is CUDA's rank, or HIP's count of hops. */
  readonly rank: number;
}

/** `hsa_amd_link_info_type_t` is in the header of HSA, and not of HIP. */
export const XGMI_LINK_TYPE = 4;

export function requirePeer(own: Context, peer: Context, name: string): void {
  if (peer !== own && peer.driver.library.path === own.driver.library.path) return;
  const { index, backend } = peer.info;
  throw invalid(name, `of another ${own.info.backend} device`, `device ${index} of ${backend}`);
}

export function linkBetween(own: Context, peer: Context): PeerLink {
  const pair = [own.device, peer.device] as const;
  if (own.call('canAccessPeer', ...pair)[0] === 0) return { kind: 'none', rank: 0 };
  if (own.driver.api === 'hip') {
    const [type, hops] = own.call('linkType', ...pair);
    return { kind: type === XGMI_LINK_TYPE ? 'direct' : 'pcie', rank: hops };
  }
  // CUDA does not name the link, but only NVLink carries all of its atomic operations.
  const [atomics] = own.call('peerAttribute', own.constant(PEER.nativeAtomics), ...pair);
  const [rank] = own.call('peerAttribute', own.constant(PEER.rank), ...pair);
  return { kind: atomics ? 'direct' : 'pcie', rank };
}

/** Makes a call that turns access on or off. Another library in the process may have done so already. */
function switchAccess(own: Context, already: keyof typeof PEER, call: () => void): void {
  try {
    call();
  } catch (error) {
    if (!(error instanceof GpuError && error.status === own.constant(PEER[already]))) throw error;
  }
}

export function enableAccess(own: Context, peer: Context): void {
  if (own.call('canAccessPeer', own.device, peer.device)[0] === 0) {
    throw new GpuError(
      'unsupported',
      `Device ${own.info.index} has no peer access to device ${peer.info.index}.`,
      {
        remedy: 'copyToPeer works without it.',
      },
    );
  }
  switchAccess(own, 'alreadyEnabled', () => own.call('enablePeer', peer.peerHandle, 0));
}

export function disableAccess(own: Context, peer: Context): void {
  switchAccess(own, 'notEnabled', () => own.call('disablePeer', peer.peerHandle));
}
