import { openDevice, timeOnDevice } from '@gpu/hip-native';

await using device = await openDevice();
const module = await device.compile(`
  extern "C" __global__ void count(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x; }`);
const count = module.kernel('count', ['ptr']);
using out = await device.alloc(4 * 64 * 256);

const launch = (): void => count.launch({ grid: 64, block: 256 }, out);
const { medianMs, spreadMs, quiet } = await timeOnDevice(device, launch);
console.log(`${medianMs.toPrecision(3)} ± ${spreadMs.toPrecision(1)} ms${quiet ? '' : ' (noisy)'}`);
