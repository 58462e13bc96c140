// Cooperative groups: the grid and the block.
#pragma once

namespace cooperative_groups {

class thread_block {
 public:
  static void sync() { __syncthreads(); }
  static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned num_threads() { return size(); }
  static unsigned thread_rank() { return __emulator::thread_in_block(); }
  static bool is_valid() { return true; }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

class grid_group {
  using u64 = unsigned long long;

 public:
  void sync() const {
    if (!is_valid()) __trap();
    __emulator::request(__emulator::Request::kGridBarrier);
  }
  bool is_valid() const { return __emulator_context.cooperative; }
  u64 num_blocks() const { return u64{gridDim.x} * gridDim.y * gridDim.z; }
  u64 size() const { return num_blocks() * thread_block::size(); }
  u64 num_threads() const { return size(); }
  u64 block_rank() const { return blockIdx.x + gridDim.x * (blockIdx.y + u64{gridDim.y} * blockIdx.z); }
  u64 thread_rank() const {
    const u64 rank = block_rank() * thread_block::size() + thread_block::thread_rank();
    return rank == __emulator_context.misranked_thread ? rank - 1 : rank;
  }
  dim3 block_index() const { return blockIdx; }
  dim3 group_dim() const { return gridDim; }
  dim3 dim_blocks() const { return gridDim; }
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }

template <class Group>
auto group_size(const Group& group) {
  return group.size();
}
template <class Group>
auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
bool is_valid(const Group& group) {
  return group.is_valid();
}
template <class Group>
void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups
