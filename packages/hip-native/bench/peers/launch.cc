// The launch loop in C++ on the driver API. For each line of input it prints the median cost of a launch in
// µs. Usage: launch CUBIN BATCHES LAUNCHES
#include <cuda.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void Check(CUresult status) {
  if (status == CUDA_SUCCESS) return;
  std::fprintf(stderr, "a driver call failed with %d\n", status);
  std::exit(1);
}

int main(int, char** argv) {
  const int batches = std::atoi(argv[2]), launches = std::atoi(argv[3]);
  CUdevice device;
  CUcontext context;
  CUmodule module;
  CUfunction kernel;
  CUstream stream;
  CUdeviceptr data;
  Check(cuInit(0));
  Check(cuDeviceGet(&device, 0));
  Check(cuDevicePrimaryCtxRetain(&context, device));
  Check(cuCtxSetCurrent(context));
  Check(cuModuleLoad(&module, argv[1]));
  Check(cuModuleGetFunction(&kernel, module, "scale"));
  Check(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  Check(cuMemAlloc(&data, 128));

  for (char line[16]; std::fgets(line, sizeof line, stdin);) {
    std::vector<double> costs;
    for (int batch = 0; batch < batches; ++batch) {
      const auto start = std::chrono::steady_clock::now();
      for (int i = 0; i < launches; ++i) {
        float factor = 1;
        int count = 32;
        void* parameters[] = {&data, &factor, &count};
        Check(cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, stream, parameters, nullptr));
      }
      const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - start;
      costs.push_back(elapsed.count() / launches);
      Check(cuStreamSynchronize(stream));
    }
    std::sort(costs.begin(), costs.end());
    std::printf("%f\n", costs[costs.size() / 2]);
    std::fflush(stdout);
  }
}
