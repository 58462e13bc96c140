import { fleetExitStatus, mergeFolder } from '@gpu/fleet';

const fleet = await mergeFolder(process.argv[2] ?? 'results');
for (const { node, device, status, message } of fleet.findings) {
  console.log(status, device === null ? node : `${node} GPU ${device}`, message);
}
process.exitCode = fleetExitStatus(fleet);
