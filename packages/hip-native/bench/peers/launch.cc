// The launch loop in C++ on the driver API. For each line of input it prints the median cost of a launch in
// µs. Usage: launch CUBIN BATCHES LAUNCHES
#include "driver.h"

int main(int, char** argv) {
  const Gpu gpu(argv[1]);
  const CUfunction kernel = gpu.Kernel("scale");
  CUdeviceptr data;
  Check(cuMemAlloc(&data, 128));

  for (char line[16]; std::fgets(line, sizeof line, stdin);) {
    gpu.PrintCost(std::atoi(argv[2]), std::atoi(argv[3]), [&] {
      float factor = 1;
      int count = 32;
      void* parameters[] = {&data, &factor, &count};
      Check(cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, gpu.stream, parameters, nullptr));
    });
  }
}
