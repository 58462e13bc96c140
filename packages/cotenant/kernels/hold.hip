// Blocks that stay on their units until the host ends them, or stops renewing their lease.
#include <gpu/prelude.h>

#include "mailbox.h"

using cotenant::Counters;
using cotenant::Mailbox;
using gpu::u32;
using gpu::u64;

// Reads of host memory from many blocks starve a workload. So one block reads the host, this often, and the
// others read its word in device memory.
constexpr u32 host_nap_ns = 20000;
constexpr u32 follower_nap_ns = 10000;
constexpr u32 arrival_nap_ns = 1000;

// Polls are not acquires: on AMD those would empty caches that the workload uses.
__device__ inline u32 peek(const u32* at) { return *static_cast<const volatile u32*>(at); }

// One block's part in the hold. Only its first thread uses it.
class Member {
 public:
  __device__ Member(Mailbox* mailbox, Counters* counters, u32 wanted, u64 lease_ticks)
      : mailbox_(mailbox),
        counters_(counters),
        wanted_(wanted),
        lease_ticks_(lease_ticks),
        lease_(lease_ticks) {}

  __device__ u32 rank() const { return rank_; }
  __device__ bool leads() const { return rank_ == 0; }

  // Whether this block stays. A grid larger than `wanted` fills the device so as to reach the chosen units.
  __device__ bool join() {
    unit_ = gpu::unit_id();
    u32 chosen = ~0u;
    if (gridDim.x != wanted_) {
      // Neither read waits for the other, so they share one trip to the host.
      chosen = peek(&mailbox_->chosen[unit_ / 32]);
      has_surplus_ = peek(&mailbox_->surplus[1]) != 0;
    }
    if (has_surplus_ && is_surplus()) return false;
    if ((chosen >> unit_ % 32 & 1) != 0) rank_ = gpu::add_device(&counters_->arrived, 1);
    if (rank_ >= wanted_) {
      // Were it to leave now, a block that is needed elsewhere might take its place.
      for (u32 naps = 1; !all_recorded() && (naps % 64 != 0 || host_wants_more()); naps++) {
        gpu::sleep(arrival_nap_ns);
      }
      return false;
    }
    gpu::store_system(&mailbox_->records[rank_].unit, unit_);
    gpu::add_device(&counters_->recorded, 1);
    if (leads()) announce();
    return true;
  }

  // Whether the hold goes on.
  __device__ bool stays() {
    // A driver may save running blocks, and restore them on other units.
    if (const u32 unit = gpu::unit_id(); unit != unit_) {
      gpu::store_system(&mailbox_->records[rank_].unit, unit_ = unit);
      gpu::store_system(&mailbox_->moved, 1);
    }
    return leads() ? host_wants_more() : peek(&counters_->ending) == 0;
  }

  // The last block out clears the counters for the next launch, and tells the host.
  __device__ void leave() {
    if (gpu::add_device(&counters_->left, 1) != gridDim.x - 1) return;
    const u32 ending = gpu::load_device(&counters_->ending);
    counters_->arrived = counters_->recorded = counters_->left = counters_->ending = 0;
    if (has_surplus_) {
      for (u32& arrived : counters_->arrived_in_pool) arrived = 0;
    }
    mailbox_->ended_at = gpu::clock();
    gpu::store_system(&mailbox_->ending, ending != 0 ? ending : cotenant::stopped);
  }

 private:
  // Every pool is dealt the same number of blocks, and a block that finds its pool full holds back all those
  // behind it. So in a smaller pool the first blocks to arrive leave at once, and the rest just fill it.
  __device__ bool is_surplus() {
    const u32 pool = *static_cast<const volatile unsigned char*>(&mailbox_->pool_of_unit[unit_]);
    const u32 surplus = peek(&mailbox_->surplus[pool]);
    return surplus != 0 && gpu::add_device(&counters_->arrived_in_pool[pool], 1) < surplus;
  }

  __device__ bool all_recorded() const { return gpu::load_device(&counters_->recorded) == wanted_; }

  __device__ void announce() {
    for (u32 naps = 1; !all_recorded() || peek(&counters_->left) != gridDim.x - wanted_; naps++) {
      if (naps % 64 == 0 && !host_wants_more()) return;
      gpu::sleep(arrival_nap_ns);
    }
    mailbox_->ready_at = gpu::clock();
    gpu::store_system(&mailbox_->ready, 1);
  }

  __device__ bool host_wants_more() {
    if (peek(&counters_->ending) != 0) return false;
    const u32 control = peek(&mailbox_->control);
    if (control != control_) lease_ = gpu::Deadline(lease_ticks_);
    control_ = control;
    const bool stop = (control & cotenant::stop_bit) != 0;
    if (!stop && !lease_.passed()) return true;
    gpu::store_device(&counters_->ending, stop ? cotenant::stopped : cotenant::expired);
    return false;
  }

  Mailbox* mailbox_;
  Counters* counters_;
  u32 wanted_;
  u64 lease_ticks_;
  gpu::Deadline lease_;
  u32 control_ = 0;
  u32 unit_ = 0;
  u32 rank_ = ~0u;
  bool has_surplus_ = false;
};

extern "C" __global__ void __launch_bounds__(256)
    hold_idle(Mailbox* mailbox, Counters* counters, u32 wanted, u64 lease_ticks, void*, u32) {
  if (threadIdx.x == 0) {
    Member member(mailbox, counters, wanted, lease_ticks);
    if (member.join()) {
      while (member.stays()) gpu::sleep(member.leads() ? host_nap_ns : follower_nap_ns);
    }
    member.leave();
  }
  // Every wave keeps its slot until the block leaves.
  __syncthreads();
}

struct alignas(16) Piece {
  u64 low, high;
};
constexpr u32 pieces_per_thread = 8;
struct Tile {
  Piece pieces[pieces_per_thread][cotenant::block_size];
};
static_assert(2 * sizeof(Tile) == cotenant::tile_pair_bytes, "the host sizes the buffer in pairs of tiles");
constexpr u32 tiles_per_round = 8;

__device__ inline void copy(Tile* to, const Tile* from) {
  Piece held[pieces_per_thread];
#pragma unroll
  for (u32 i = 0; i < pieces_per_thread; i++) held[i] = from->pieces[i][threadIdx.x];
#pragma unroll
  for (u32 i = 0; i < pieces_per_thread; i++) to->pieces[i][threadIdx.x] = held[i];
}

// Copies one half of a buffer to the other for as long as it stays, as a collective streams its message.
extern "C" __global__ void __launch_bounds__(256)
    hold_memory(Mailbox* mailbox, Counters* counters, u32 wanted, u64 lease_ticks, Tile* tiles,
                u32 tile_pairs) {
  // The first word of the reservation says whether the block stays, and the second its rank.
  extern __shared__ u32 reservation[];
  Member member(mailbox, counters, wanted, lease_ticks);
  if (threadIdx.x == 0) {
    reservation[0] = member.join();
    reservation[1] = member.rank();
  }
  __syncthreads();

  // Each block keeps to a share of its own, so that none reads what another has just brought into the cache.
  const u32 share = tile_pairs > wanted ? tile_pairs / wanted : 1;
  const u32 first = reservation[1] % (tile_pairs / share) * share;
  u64 rounds = 0;
  for (u32 next = 0; reservation[0] != 0; rounds++) {
    for (u32 i = 0; i < tiles_per_round; i++, next = (next + 1) % share) {
      copy(&tiles[tile_pairs + first + next], &tiles[first + next]);
    }
    __syncthreads();
    if (threadIdx.x == 0 && (!member.leads() || rounds % 4 == 0)) reservation[0] = member.stays();
    __syncthreads();
  }

  if (threadIdx.x != 0) return;
  if (rounds > 0) {
    cotenant::BlockRecord* record = &mailbox->records[member.rank()];
    record->bytes = rounds * tiles_per_round * cotenant::tile_pair_bytes;
    gpu::store_system(&record->unit, gpu::unit_id());
  }
  member.leave();
}

// Notes the unit of each block, and stays long enough that the rest of the grid must go elsewhere.
extern "C" __global__ void cotenant_visit(u32* units, u64 stay_ticks, u32 nap_ns) {
  if (threadIdx.x != 0) return;
  units[blockIdx.x] = gpu::unit_id();
  for (const gpu::Deadline deadline(stay_ticks); !deadline.passed();) gpu::sleep(nap_ns);
}
