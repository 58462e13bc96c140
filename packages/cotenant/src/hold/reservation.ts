const STEP_BYTES = 256;

const roundDown = (bytes: number): number => Math.floor(bytes / STEP_BYTES) * STEP_BYTES;

/** The shared memory that each block of a hold reserves, so that at most `maxOccupancy` of them fit on a unit. */
export function reservation(sharedPerUnit: number, sharedPerBlock: number, maxOccupancy: number): number {
  const share = roundDown(sharedPerUnit / maxOccupancy);
  const tooManyFit = Math.floor(sharedPerUnit / share) > maxOccupancy;
  return Math.min(tooManyFit ? share + STEP_BYTES : share, roundDown(sharedPerBlock));
}
