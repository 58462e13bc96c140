const RESERVED_BYTES = 1024;
const FIRST_SM_THAT_COUNTS_IT = 90;

/**
 * A kernel's own shared memory, from the size that linking gave it. From sm_90, that size starts with the
 * kilobyte reserved for the system, unless it is 0; the driver and the model add that kilobyte themselves.
 */
export function withoutReservedShared(sm: number, linkedBytes: number): number {
  return sm >= FIRST_SM_THAT_COUNTS_IT && linkedBytes >= RESERVED_BYTES
    ? linkedBytes - RESERVED_BYTES
    : linkedBytes;
}
