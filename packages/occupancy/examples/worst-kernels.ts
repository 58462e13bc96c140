import { assessFiles } from '@gpu/occupancy/files';
import { renderOccupancy } from '@gpu/occupancy/report';

const launches = [{ kernel: 'tiled', dynamicShared: 100_000 }];
const report = await assessFiles([process.argv[2]!], { launches, minOccupancy: 0.5 });
console.log(await renderOccupancy(report, 'text', { top: 5 }));
