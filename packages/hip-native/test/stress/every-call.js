// Uses every part of the binding once, disposes of it all, and prints how that went.
import { GpuError, openDevice } from '@gpu/hip-native';

const outcome = { warnings: [] };
process.removeAllListeners('warning').on('warning', ({ message }) => outcome.warnings.push(message));
process.on('exit', () => console.log(JSON.stringify(outcome)));

let device, peer;
try {
  device = await openDevice();
  const module = await device.loadKernels(new URL('../kernels.hip', import.meta.url));
  const scale = module.kernel('scale', ['ptr', 'f32', 'i32']).configure({ carveout: 50 });
  const stream = device.createStream({ priority: device.streamPriorities().greatest });
  device.createStream({ dedicatedQueue: true });
  const data = await device.upload(Float32Array.of(1, 2));
  const mapped = await device.alloc(8, { kind: 'mapped' });
  const managed = await device.alloc(8, { kind: 'managed' });
  // Large enough to be freed off the event loop.
  await device.alloc(65 * 2 ** 20, { kind: 'pinned' });

  const pool = device.createPool();
  (await pool.alloc(8)).dispose();
  const pooled = await pool.alloc(8);
  pooled.fill(0, { stream });
  pooled.dispose();

  const start = device.stream.record({ timed: true });
  scale.launch({ grid: 1, block: 2 }, data, 2, 2);
  scale.launch({ grid: 1, block: 2, cooperative: true }, data, 2, 2);
  scale.launch({ grid: 2, block: 1, cluster: 2 }, data, 2, 2);
  managed.advise('read-mostly');
  managed.prefetch('device');
  managed.copyFrom(data);
  module.global('counters').fill(0);
  const end = device.stream.record({ timed: true });
  stream.waitFor(end);
  mapped.copyFrom(managed, { stream });
  await device.synchronize();

  peer = await openDevice({ index: 1 });
  device.linkTo(peer);
  device.enablePeerAccess(peer);
  data.copyToPeer(await peer.alloc(8));
  await device.synchronize();
  device.disablePeerAccess(peer);

  await end.synchronize();
  end.msSince(start);
  stream.isIdle();
  device.memoryInfo();
  scale.maxActiveBlocks({ blockSize: 64 });
  scale.suggestBlockSize();
  scale.maxActiveClusters({ block: 64, cluster: 2 });
  scale.maxClusterSize({ block: 64 });
  outcome.result = [...mapped.view(Float32Array)];
} catch (error) {
  outcome.error = { typed: error instanceof GpuError, message: error.message };
}
await peer?.dispose();
await device?.dispose();
