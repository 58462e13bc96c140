// Cooperative groups: the grid, the block, and tiles of a wave.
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

template <unsigned Lanes, class Parent = void>
class thread_block_tile {
  static_assert(Lanes <= warpSize && (Lanes & (Lanes - 1)) == 0,
                "the emulator lacks tiles of more than a wave");
  static unsigned first_lane() { return __lane_id() / Lanes * Lanes; }
  static unsigned lane_mask() { return ~0u >> (warpSize - Lanes) << first_lane(); }
  unsigned parent_rank_, parent_size_;

 public:
  thread_block_tile(unsigned parent_rank, unsigned parent_size)
      : parent_rank_(parent_rank), parent_size_(parent_size) {}
  template <class Other>
  thread_block_tile(const thread_block_tile<Lanes, Other>& other)
      : thread_block_tile(other.meta_group_rank() * Lanes, other.meta_group_size() * Lanes) {}

  static void sync() { __syncwarp(lane_mask()); }
  static constexpr unsigned size() { return Lanes; }
  static constexpr unsigned num_threads() { return Lanes; }
  static unsigned thread_rank() { return __lane_id() % Lanes; }
  static bool is_valid() { return true; }
  unsigned meta_group_rank() const { return parent_rank_ / Lanes; }
  unsigned meta_group_size() const { return (parent_size_ + Lanes - 1) / Lanes; }

  static unsigned ballot(int vote) { return __ballot_sync(lane_mask(), vote) >> first_lane(); }
  static int any(int vote) { return __any_sync(lane_mask(), vote); }
  static int all(int vote) { return __all_sync(lane_mask(), vote); }
#define __EMULATOR_TILE_SHUFFLE(name)                           \
  template <class Moved>                                        \
  static Moved name(Moved moved, int operand) {                 \
    return __##name##_sync(lane_mask(), moved, operand, Lanes); \
  }
  __EMULATOR_TILE_SHUFFLE(shfl)
  __EMULATOR_TILE_SHUFFLE(shfl_up)
  __EMULATOR_TILE_SHUFFLE(shfl_down)
  __EMULATOR_TILE_SHUFFLE(shfl_xor)
};

template <unsigned Lanes, class Parent>
thread_block_tile<Lanes, Parent> tiled_partition(const Parent& parent) {
  return {parent.thread_rank(), parent.size()};
}

// A block or a tile, where the kind is known only at run time.
class thread_group {
  unsigned size_, rank_;
  bool whole_block_;

 public:
  thread_group(unsigned size, unsigned rank, bool whole_block = false)
      : size_(size), rank_(rank), whole_block_(whole_block) {}
  thread_group(const thread_block& block) : thread_group(block.size(), block.thread_rank(), true) {}
  template <unsigned Lanes, class Parent>
  thread_group(const thread_block_tile<Lanes, Parent>& tile) : thread_group(Lanes, tile.thread_rank()) {}

  void sync() const {
    whole_block_ ? __syncthreads() : __syncwarp(~0u >> (warpSize - size_) << (__lane_id() - rank_));
  }
  unsigned size() const { return size_; }
  unsigned num_threads() const { return size_; }
  unsigned thread_rank() const { return rank_; }
  static bool is_valid() { return true; }
};

inline thread_group tiled_partition(const thread_group& parent, unsigned lanes) {
  if (lanes > warpSize || __builtin_popcount(lanes) != 1) __trap();
  return {lanes, parent.thread_rank() % lanes};
}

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
