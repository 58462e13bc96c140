import { readKernels } from '@gpu/occupancy';
import { applyGate, assessKernels, renderOccupancy } from '@gpu/occupancy/report';

const kernels = await readKernels(process.argv[2]!);
const report = await assessKernels(kernels, { launches: [{ kernel: 'tiled', dynamicShared: 100_000 }] });
const gated = applyGate(report, { minOccupancy: 0.5 });
console.log(await renderOccupancy(gated, 'text', { top: 5 }));
