// What the C++ peers share: the first GPU with a module and a stream on it, and the timing of a call.
#pragma once

#include <cuda.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

inline void Check(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "a call failed with %d\n", status);
  std::exit(1);
}

struct Gpu {
  explicit Gpu(const char* cubin) {
    CUdevice device;
    CUcontext context;
    Check(cuInit(0));
    Check(cuDeviceGet(&device, 0));
    Check(cuDevicePrimaryCtxRetain(&context, device));
    Check(cuCtxSetCurrent(context));
    Check(cuModuleLoad(&module, cubin));
    Check(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  }

  CUfunction Kernel(const char* name) const {
    CUfunction kernel;
    Check(cuModuleGetFunction(&kernel, module, name));
    return kernel;
  }

  // Prints the median cost of a call in µs, over batches after each of which the stream runs out.
  template <typename Call>
  void PrintCost(int batches, int calls, Call call) const {
    std::vector<double> costs;
    for (int batch = 0; batch < batches; ++batch) {
      const auto start = std::chrono::steady_clock::now();
      for (int i = 0; i < calls; ++i) call();
      const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - start;
      costs.push_back(elapsed.count() / calls);
      Check(cuStreamSynchronize(stream));
    }
    std::sort(costs.begin(), costs.end());
    std::printf("%f\n", costs[costs.size() / 2]);
    std::fflush(stdout);
  }

  CUmodule module;
  CUstream stream;
};
