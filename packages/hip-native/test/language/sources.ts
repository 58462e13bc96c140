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

/** A program with its own names for what the prelude has, and with macros whose values and flags are awkward. */
export const ownNames = {
  source: `
    #include <gpu/prelude.h>
    using namespace gpu;
    #if !defined(__HIPCC_RTC__)
    typedef unsigned long uint64_t;
    struct half { int whole; };
    static_assert(sizeof(half) + sizeof(uint64_t) == 12, "");
    #endif
    #ifdef REMOVED
    #error A flag has the last word.
    #endif
    constexpr int M_PI = 3, wave_size = 16;
    __device__ u32 lane_id() { return 5; }
    static_assert(SLASH + SPLICED + COMMENTED == 7 && sizeof(TEXT) == 5, "");
    extern "C" __global__ void own(int* out) { *out = M_PI + wave_size + lane_id() + REPLACED; }`,
  options: {
    defines: {
      SLASH: '1 \\',
      SPLICED: '1 \\\n + 2',
      COMMENTED: '1 // one\n + 2',
      TEXT: '"a//b"',
      REPLACED: 1,
      REMOVED: 1,
    },
    flags: ['-DREPLACED=2', '-UREMOVED'],
  },
};
