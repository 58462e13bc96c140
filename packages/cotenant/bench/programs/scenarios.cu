// Ordinary CUDA programs that would deadlock beside a parked kernel. Each checks its own results, and prints
// how many units its kernels ran on. Usage: scenarios NAME
#include <cooperative_groups.h>
#include <cuda.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <thread>
#include <vector>

#define MUST(call)                                                \
  if (cudaError_t status = (call); status != cudaSuccess) {       \
    fprintf(stderr, "%s: %s\n", #call, cudaGetErrorName(status)); \
    _exit(9);                                                     \
  }

#define DRIVER(name) reinterpret_cast<decltype(&name)>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name))

constexpr int blocks = 8192;
__device__ int visited[1024];

__device__ void work(int* count) {
  __shared__ volatile int unit;
  if (threadIdx.x != 0) return;
  int id;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  unit = id;
  visited[unit] = 1;
  __nanosleep(20000);
  atomicAdd(count, 1);
}

// Each instance is a function of its own, which the driver loads at its first launch.
template <int Instance>
__global__ void add(int* count) {
  work(count);
}

__global__ void add_together(int* count) {
  cooperative_groups::this_grid().sync();
  work(count);
}

__global__ void add_with_stack(int* count, int at) {
  volatile int stack[1024];
  for (int i = 0; i < 1024; i++) stack[i] = i;
  if (stack[at] == at) work(count);
}

__global__ void add_and_print(int* count) {
  if (blockIdx.x + threadIdx.x == 0) {
    void* heap = malloc(64);
    printf("from the device: %d\n", heap != nullptr);
    free(heap);
  }
  work(count);
}

// Counts itself only if the host answers within two seconds.
__global__ void await_answer(int* count, const volatile int* answer) {
  for (int naps = 0; naps < 20000 && !*answer; naps++) __nanosleep(100000);
  if (*answer) work(count);
}

// Expects every block that was launched to have counted itself.
struct Tally {
  int* count;
  int expected = 0;
  Tally() {
    MUST(cudaMalloc(&count, sizeof(int)));
    MUST(cudaMemset(count, 0, sizeof(int)));
    MUST(cudaStreamSynchronize(0));
  }
  template <int Instance>
  void launch(cudaStream_t stream = 0) {
    add<Instance><<<blocks, 64, 0, stream>>>(count);
    MUST(cudaGetLastError());
    expected += blocks;
  }
  void cooperate(int grid, cudaStream_t stream = 0) {
    void* arguments[] = {&count};
    MUST(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(add_together), grid, 64, arguments, 0, stream));
    expected += grid;
  }
  ~Tally() {
    int seen;
    MUST(cudaDeviceSynchronize());
    MUST(cudaMemcpy(&seen, count, sizeof seen, cudaMemcpyDeviceToHost));
    MUST(cudaFree(count));
    if (seen == expected) return;
    fprintf(stderr, "counted %d of %d\n", seen, expected);
    _exit(8);
  }
};

cudaStream_t new_stream() {
  cudaStream_t stream;
  MUST(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

int cooperative_capacity(int units) {
  int per_unit;
  MUST(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_unit, add_together, 64, 0));
  return per_unit * units;
}

int all_units() {
  int units;
  MUST(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
  return units;
}

void replay(Tally& tally, const std::function<void(cudaStream_t)>& record) {
  cudaStream_t stream = new_stream();
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  const int before = tally.expected;
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  record(stream);
  usleep(100000);
  MUST(cudaStreamEndCapture(stream, &graph));
  MUST(cudaGraphInstantiate(&executable, graph, 0));
  for (int i = 0; i < 10; i++) MUST(cudaGraphLaunch(executable, stream));
  tally.expected = before + 10 * (tally.expected - before);
  MUST(cudaGraphExecDestroy(executable));
}

void on_threads(bool with_default_streams) {
  std::vector<std::thread> threads;
  for (int index = 0; index < 4; index++) {
    threads.emplace_back([=] {
      cudaStream_t stream = with_default_streams && index % 2 == 0 ? cudaStreamPerThread : new_stream();
      for (int round = 0; round < 10; round++) {
        Tally tally;
        for (int i = 0; i < 3; i++) tally.launch<0>(stream), tally.launch<1>(stream);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

// The calls with which NCCL shares a buffer between two GPUs.
void share_buffer() {
  CUmemAllocationProp kind = {CU_MEM_ALLOCATION_TYPE_PINNED,
                              CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
                              {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
  const CUmemAccessDesc access = {kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  const size_t bytes = 2 << 20;
  CUmemGenericAllocationHandle own, peers;
  CUdeviceptr address;
  intptr_t file = 0;
  const bool failed = DRIVER(cuMemCreate)(&own, bytes, &kind, 0) ||
                      DRIVER(cuMemExportToShareableHandle)(&file, own, kind.requestedHandleTypes, 0) ||
                      DRIVER(cuMemImportFromShareableHandle)(&peers, reinterpret_cast<void*>(file),
                                                             kind.requestedHandleTypes) ||
                      DRIVER(cuMemAddressReserve)(&address, bytes, 0, 0, 0) ||
                      DRIVER(cuMemMap)(address, bytes, 0, peers, 0) ||
                      DRIVER(cuMemSetAccess)(address, bytes, &access, 1);
  if (failed) _exit(6);
}

const std::map<std::string, std::function<void()>> scenarios = {
    {"single", [] { Tally().launch<0>(); }},
    {"lazy",
     [] {
       Tally tally;
       for (int i = 0; i < 5; i++) tally.launch<0>(), tally.launch<1>(), tally.launch<2>();
     }},
    {"frees",
     [] {
       Tally tally;
       for (int i = 0; i < 10; i++) {
         void *device, *pinned;
         tally.launch<0>();
         MUST(cudaMalloc(&device, 1 << 24));
         MUST(cudaMallocHost(&pinned, 1 << 20));
         MUST(cudaMemcpyAsync(device, pinned, 1 << 20, cudaMemcpyHostToDevice));
         MUST(cudaFree(device));
         tally.launch<0>();
         MUST(cudaFreeHost(pinned));
       }
     }},
    {"streams",
     [] {
       Tally tally;
       std::vector<cudaStream_t> streams(64);
       for (cudaStream_t& stream : streams) tally.launch<0>(stream = new_stream());
       for (cudaStream_t stream : streams) MUST(cudaStreamSynchronize(stream));
       for (cudaStream_t stream : streams) {
         tally.launch<0>(stream);
         MUST(cudaStreamDestroy(stream));
       }
     }},
    {"threads", [] { on_threads(false); }},
    {"thread-streams", [] { on_threads(true); }},
    {"graph",
     [] {
       Tally tally;
       tally.launch<0>();
       replay(tally, [&](cudaStream_t stream) { tally.launch<0>(stream), tally.launch<1>(stream); });
     }},
    {"cooperative",
     [] {
       Tally tally;
       for (int i = 0; i < 3; i++) tally.cooperate(cooperative_capacity(atoi(getenv("GPU_SDK_FREE_UNITS"))));
     }},
    {"full-grid",
     [] {
       Tally tally;
       const int grid = cooperative_capacity(all_units());
       tally.launch<0>(), tally.cooperate(grid), tally.launch<0>();
       replay(tally, [&](cudaStream_t stream) { tally.cooperate(grid, stream); });
     }},
    {"local-memory",
     [] {
       Tally tally;
       tally.launch<0>();
       for (int i = 0; i < 3; i++) add_with_stack<<<blocks, 64>>>(tally.count, i);
       for (int i = 0; i < 3; i++) add_and_print<<<blocks, 64>>>(tally.count);
       tally.expected += 6 * blocks;
     }},
    {"connect",
     [] {
       Tally tally;
       int* answer;
       MUST(cudaHostAlloc(&answer, sizeof(int), cudaHostAllocMapped));
       *answer = 1;
       await_answer<<<1, 1>>>(tally.count, answer);
       MUST(cudaDeviceSynchronize());
       *answer = 0;
       await_answer<<<1, 1, 0, new_stream()>>>(tally.count, answer);
       share_buffer();
       __atomic_store_n(answer, 1, __ATOMIC_RELEASE);
       tally.expected += 2;
     }},
    {"reset",
     [] {
       Tally().launch<0>();
       MUST(cudaDeviceReset());
       Tally().launch<0>();
     }},
    {"child",
     [] {
       Tally tally;
       tally.launch<0>();
       int status;
       if (fork() == 0) _exit(execl("/proc/self/exe", "scenarios", "lazy", nullptr));
       if (wait(&status) < 0 || status != 0) _exit(7);
       tally.launch<0>();
     }},
};

int main(int, char** arguments) {
  scenarios.at(arguments[1])();
  int seen[1024], units = 0;
  MUST(cudaMemcpyFromSymbol(seen, visited, sizeof seen));
  for (int flag : seen) units += flag;
  printf("ran on %d units\n", units);
}
