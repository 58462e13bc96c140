import { compileKernels, libraryPath } from '@gpu/emulator';

const source = 'extern "C" __global__ void twice(float* x) { x[threadIdx.x] *= 2; }';
const { image, log } = await compileKernels(source, { name: 'twice.hip' });
if (!image) throw new Error(log);
console.log(`${image.length} bytes for hipModuleLoadDataEx in ${libraryPath()}`);
