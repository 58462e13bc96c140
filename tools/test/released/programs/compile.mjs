// Compiles a kernel for a target, and prints the code and message of a failure. Usage: compile.mjs TARGET
import { compile } from '@gpu/hip-native';

await compile('extern "C" __global__ void nothing() {}', process.argv[2]).catch((error) =>
  console.log(error.code, error.message),
);
