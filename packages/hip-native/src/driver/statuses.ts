import { GpuError, type GpuErrorCode } from '@gpu/core';
import { STATUSES, valueOf, type Mapped } from './constants.js';
import type { Api } from './library.js';

type Meaning = readonly [code: GpuErrorCode, remedy?: string];

const CONTEXT_LOST: Meaning = [
  'context-lost',
  "A kernel faulted, so this process's context on the device is lost, with all its memory, and every later " +
    "call will fail. Restart the process; check the kernel's indexing and arguments (compute-sanitizer or " +
    'rocgdb finds the access).',
];
const MPS_REFUSED: Meaning = [
  'device-unavailable',
  "NVIDIA's Multi-Process Service (MPS) is not serving this process. Try again when it has fewer clients, or see " +
    'its log, by default in /var/log/nvidia-mps.',
];
const INVALID_IMAGE: Meaning = ['invalid-image', "Compile the module for this device's architecture."];

const MEANINGS: Record<keyof typeof STATUSES, Meaning> = {
  invalidValue: ['invalid-value'],
  invalidConfiguration: ['invalid-value'],
  outOfMemory: ['out-of-memory', 'Dispose of memory that is no longer needed, or ask for less.'],
  invalidDeviceFunction: ['invalid-device-function'],
  noDevice: ['no-device'],
  stubLibrary: ['no-device'],
  deviceUnavailable: [
    'device-unavailable',
    '`nvidia-smi` shows the compute mode, and the processes that have the GPU open.',
  ],
  mpsConnectionFailed: MPS_REFUSED,
  mpsServerNotReady: MPS_REFUSED,
  mpsTooManyClients: MPS_REFUSED,
  mpsTooManyConnections: MPS_REFUSED,
  mpsClientTerminated: MPS_REFUSED,
  invalidImage: INVALID_IMAGE,
  noBinary: INVALID_IMAGE,
  invalidKernelFile: INVALID_IMAGE,
  unsupportedPtx: [
    'invalid-image',
    'The PTX is newer than the driver: use an older compiler or a newer driver.',
  ],
  invalidHandle: ['invalid-handle'],
  notFound: ['not-found'],
  notReady: ['not-ready', 'Wait for the work to finish first.'],
  outOfResources: ['out-of-resources', 'Use a smaller block, fewer registers or less shared memory.'],
  cooperativeTooLarge: [
    'cooperative-too-large',
    'A cooperative grid must be resident at once; kernel.maxCooperativeBlocks() gives the most that can be.',
  ],
  notSupported: ['unsupported'],
  invalidClusterSize: ['invalid-cluster-size'],
  uncorrectableEcc: [
    'context-lost',
    "The device's memory had an error that it could not correct, and the context is lost. Have the GPU examined.",
  ],
  illegalAddress: CONTEXT_LOST,
  launchTimeout: [
    'context-lost',
    "A display's watchdog ended a kernel that ran too long, and this process's context on the device is lost. " +
      'Restart the process, and use shorter kernels or a GPU that drives no display.',
  ],
  assertion: CONTEXT_LOST,
  stackError: CONTEXT_LOST,
  illegalInstruction: CONTEXT_LOST,
  misalignedAddress: CONTEXT_LOST,
  invalidAddressSpace: CONTEXT_LOST,
  invalidProgramCounter: CONTEXT_LOST,
  launchFailure: CONTEXT_LOST,
};

function knownStatus(api: Api, status: number): keyof typeof STATUSES | undefined {
  return (Object.keys(STATUSES) as (keyof typeof STATUSES)[]).find(
    (name) => valueOf(STATUSES[name], api) === status,
  );
}

/** The vendor's name for a status, if it is one that we tell apart. */
export function knownStatusName(api: Api, status: number): string | undefined {
  const known = knownStatus(api, status);
  return known && (STATUSES[known] as Mapped)[api]?.[0];
}

/** The error for a vendor's status. */
export function statusError(api: Api, call: string, status: number, statusName: string): GpuError {
  const known = knownStatus(api, status);
  const [code, remedy]: Meaning = known ? MEANINGS[known] : ['driver-error'];
  return new GpuError(code, `${call} failed with ${statusName} (${status}).`, {
    call,
    status,
    statusName,
    remedy,
  });
}
