/** Sources that run in the device tests, and that every vendor's compiler must take. */
import { readFileSync } from 'node:fs';

const read = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** Names that programs often give to macros. None may reach a header of ours or of the compiler's. */
const defines = Object.fromEntries(
  'N B T A P I X M K TILE BLOCK n m k i width height size'.split(' ').map((name) => [name, 64]),
);

export const prelude = {
  source: read('prelude.hip'),
  options: {
    defines,
    templates: ['gpu::half', 'gpu::bfloat16'].flatMap((type) => [
      `convert<${type}, float>`,
      `convert<${type}, double>`,
      `arithmetic<${type}>`,
    ]),
  },
};

export const ordinary = {
  source: read('ordinary.cu'),
  options: { templates: ['ops::softmax<float>', 'ops::softmax<half>'] },
};

export const named = {
  source: `
    #include <gpu/prelude.h>
    namespace ops {
    __device__ int table[2] = {5, 6};
    __global__ void scale(int* out, int by) { *out = 1 * by; }
    __global__ void fill(int* out) { *out = 2 + table[0] - 5; }
    __global__ void fill(const unsigned* in, int* out) { *out = 3; }
    }
    namespace { __global__ void hidden(int* out) { *out = 4; } }
    template <class Sum, unsigned Lanes> __global__ void reduce(Sum* out) { *out = Lanes; }
    template __global__ void reduce<int, 7>(int*);
    __device__ __noinline__ int helper(int x) { return x + 1; }
    extern "C" __global__ void plain(int* out) { *out = helper(*out); }`,
  options: {
    defines: { LANES: 16 },
    templates: ['reduce<int, 128>', 'reduce<int32_t, 2 * LANES>', 'hidden'],
  },
};
