// The grid barrier from plain CUDA C++. `barrier THREADS ROUNDS STREAMS BLOCKS...` prints a line for each
// grid, with the microseconds that a barrier took on each stream.
#include <cooperative_groups.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

__device__ unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)::"memory");
  return now;
}

__global__ void barriers(unsigned long long* elapsed, unsigned rounds) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  grid.sync();
  const unsigned long long start = nanoseconds();
  for (unsigned round = 0; round < rounds; round++) grid.sync();
  if (grid.thread_rank() == 0) *elapsed = nanoseconds() - start;
}

static void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

int main(int argc, char** argv) {
  if (argc < 5) return 2;
  const int threads = std::atoi(argv[1]);
  unsigned rounds = std::atoi(argv[2]);
  std::vector<cudaStream_t> streams(std::atoi(argv[3]));
  for (cudaStream_t& stream : streams) require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  unsigned long long* elapsed;
  require(cudaMalloc(&elapsed, sizeof *elapsed));
  void* arguments[] = {&elapsed, &rounds};
  for (int at = 4; at < argc; at++) {
    for (cudaStream_t stream : streams) {
      require(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(barriers), std::atoi(argv[at]), threads,
                                          arguments, 0, stream));
      require(cudaStreamSynchronize(stream));
      unsigned long long sample;
      require(cudaMemcpy(&sample, elapsed, sizeof sample, cudaMemcpyDeviceToHost));
      std::printf("%.4f ", sample / 1e3 / rounds);
    }
    std::printf("\n");
  }
}
