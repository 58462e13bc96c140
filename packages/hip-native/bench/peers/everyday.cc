// The limit of the everyday work: C++ on the driver API, with copies from pinned memory and the driver's own
// pool. For each line, `WORK SIZE TIMES CALLS`, it prints the median cost of a call in µs.
// Usage: everyday CUBIN ARCH
#include <nvrtc.h>

#include <iostream>
#include <random>
#include <string>

#include "driver.h"

static void CompileAndLoad(const std::string& arch) {
  const std::string source = "extern \"C\" __global__ void scale(float* data) { data[threadIdx.x] *= " +
                             std::to_string(std::random_device()() >> 2) + "; }";
  const std::string option = "--gpu-architecture=" + arch;
  const char* options[] = {option.c_str()};
  nvrtcProgram program;
  size_t bytes;
  Check(nvrtcCreateProgram(&program, source.c_str(), "scale.cu", 0, nullptr, nullptr));
  Check(nvrtcCompileProgram(program, 1, options));
  Check(nvrtcGetCUBINSize(program, &bytes));
  std::vector<char> cubin(bytes);
  Check(nvrtcGetCUBIN(program, cubin.data()));
  Check(nvrtcDestroyProgram(&program));
  CUmodule module;
  CUfunction kernel;
  Check(cuModuleLoadData(&module, cubin.data()));
  Check(cuModuleGetFunction(&kernel, module, "scale"));
}

int main(int, char** argv) {
  constexpr size_t kLargest = 256 << 20;
  const Gpu gpu(argv[1]);
  const CUfunction empty = gpu.Kernel("empty"), spin = gpu.Kernel("spin");
  CUdeviceptr memory;
  void* pinned;
  Check(cuMemAlloc(&memory, kLargest));
  Check(cuMemHostAlloc(&pinned, kLargest, 0));

  std::string work;
  size_t size;
  for (int times, calls; std::cin >> work >> size >> times >> calls;) {
    const auto measure = [&](auto call) { gpu.PrintCost(times, calls, call); };
    const auto measure_with_wait = [&](auto queue) {
      measure([&] {
        Check(queue());
        Check(cuStreamSynchronize(gpu.stream));
      });
    };
    void* parameters[] = {&size};
    if (work == "compile") {
      measure([&] { CompileAndLoad(argv[2]); });
    } else if (work == "pool") {
      measure([&] {
        CUdeviceptr block;
        Check(cuMemAllocAsync(&block, size, gpu.stream));
        Check(cuMemFreeAsync(block, gpu.stream));
      });
    } else if (work == "wait") {
      measure_with_wait([&] {
        return cuLaunchKernel(size ? spin : empty, 1, 1, 1, 1, 1, 1, 0, gpu.stream, parameters, nullptr);
      });
    } else if (work == "write") {
      measure_with_wait([&] { return cuMemcpyHtoDAsync(memory, pinned, size, gpu.stream); });
    } else {
      measure_with_wait([&] { return cuMemcpyDtoHAsync(pinned, memory, size, gpu.stream); });
    }
  }
}
