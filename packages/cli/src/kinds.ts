import type { DocumentKind } from '@gpu/report';

/** Every kind of document that `gpu report` and `gpu compare` read, with one line for each package. */
export async function loadKinds(): Promise<DocumentKind[]> {
  const packages = await Promise.all([
    import('@gpu/report'),
    import('@gpu/check/kinds'),
    import('@gpu/coop-streams/kinds'),
    import('@gpu/cotenant/kinds'),
    import('@gpu/fleet/kinds'),
    import('@gpu/hmm-oversub/kinds'),
    import('@gpu/occupancy/kinds'),
    import('@gpu/profile/kinds'),
    import('@gpu/tune/kinds'),
  ]);
  return packages.flatMap(({ kinds }) => kinds);
}
