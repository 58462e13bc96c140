import { openDevice } from '@gpu/hip-native';
import { countResident, discoverTopology } from '@gpu/occupancy/device';

await using device = await openDevice();
const { groups } = await discoverTopology(device);
const { blocks } = await countResident(device, { grid: 16 * device.info.units, block: 256 });
console.log(`${groups.length} groups of units hold ${blocks} blocks at once`);
