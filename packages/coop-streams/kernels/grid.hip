// The grid group, through the vendor's own cooperative-groups header.
#include <gpu/grid.h>

using gpu::u32;
using gpu::u64;

__device__ inline u32 blocks_in_grid() { return gridDim.x * gridDim.y * gridDim.z; }
__device__ inline u32 threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
__device__ inline u32 thread_in_grid() {
  return gpu::block_in_grid() * threads_in_block() + gpu::thread_in_block();
}

// Waits for a counter with ever longer naps, so that a long wait does not load the memory system.
__device__ inline bool reaches(const u32* counter, u32 target, u64 deadline_ticks) {
  const gpu::Deadline deadline(deadline_ticks);
  for (u32 nap_ns = 250; gpu::load_device(counter) < target; nap_ns += nap_ns < 500000 ? nap_ns / 4 : 0) {
    if (deadline.passed()) return false;
    gpu::sleep(nap_ns);
  }
  return true;
}

// All zero at the launch.
struct Arrivals {
  u32 arrived;
  u32 resident;  // The blocks that were on the device at once.
};

// The vendor's barrier has no deadline, so a grid first proves that it is all there. No block leaves before
// `resident` is set, and it is set once, so either every block goes on to the barrier or none does.
__device__ inline bool all_resident(Arrivals* arrivals, u64 deadline_ticks) {
  if (gpu::thread_in_block() == 0) {
    gpu::add_device(&arrivals->arrived, 1);
    if (gpu::load_device(&arrivals->resident) == 0)
      reaches(&arrivals->arrived, blocks_in_grid(), deadline_ticks);
    atomicCAS(&arrivals->resident, 0u, gpu::load_device(&arrivals->arrived));
  }
  __syncthreads();
  return gpu::load_device(&arrivals->resident) == blocks_in_grid();
}

struct BarrierLoop {
  Arrivals arrivals;
  u64 ticks;
};

// Times `rounds` barriers in a row.
extern "C" __global__ void barrier_loop(BarrierLoop* loop, u64 deadline_ticks, u32 rounds) {
  if (!all_resident(&loop->arrivals, deadline_ticks)) return;
  cg::grid_group grid = cg::this_grid();
  grid.sync();
  const u64 start = gpu::clock();
  for (u32 round = 0; round < rounds; round++) grid.sync();
  if (thread_in_grid() == 0) loop->ticks = gpu::clock() - start;
}

constexpr u32 not_in_header = 0xfffffffeu;
constexpr u32 too_large = 0xfffffffdu;

__device__ inline u32 word(u64 value) { return value < too_large ? u32(value) : too_large; }

// HIP 6 has no block_rank().
template <class Group>
__device__ auto block_rank_of(Group& group, int) -> decltype(word(group.block_rank())) {
  return word(group.block_rank());
}
template <class Group>
__device__ u32 block_rank_of(Group&, long) {
  return not_in_header;
}

// Six words for each thread, at the place that its built-in indices give.
extern "C" __global__ void getters(u32* answers) {
  cg::grid_group grid = cg::this_grid();
  u32* mine = answers + 6 * u64(thread_in_grid());
  mine[0] = word(grid.size());
  mine[1] = word(grid.thread_rank());
  mine[2] = block_rank_of(grid, 0);
  mine[3] = grid.is_valid();
  mine[4] = word(cg::group_size(grid));
  mine[5] = word(cg::thread_rank(grid));
}

// All zero at the launch. A ticket for each round and block follows.
struct Rounds {
  Arrivals arrivals;
  u32 next_ticket, announced, straggler_gave_up;
  u32 stale_reads;
  u32 stale_round, stale_reader, stale_writer, stale_expected, stale_seen;  // The first of them.
  u32 finished_blocks;
};

__device__ inline void take_ticket(Rounds* state, u32 round, u64 deadline_ticks) {
  const u32 blocks = blocks_in_grid();
  const bool straggler = gpu::block_in_grid() == blocks - 1;
  if (straggler) {
    if (!state->straggler_gave_up &&
        !reaches(&state->announced, (round + 1) * (blocks - 1), deadline_ticks)) {
      state->straggler_gave_up = 1;
    }
    // Time for a block that slipped through the barrier to take the next round's ticket.
    gpu::sleep(20000);
  }
  u32* tickets = reinterpret_cast<u32*>(state + 1);
  tickets[round * blocks + gpu::block_in_grid()] = gpu::add_device(&state->next_ticket, 1);
  // Only after the ticket, or the straggler's would not have to be the last.
  if (!straggler) gpu::add_device(&state->announced, 1);
}

__device__ inline void expect_note(Rounds* state, const u32* notes, u32 round, u32 threads, u32 writer) {
  const u32 expected = round * threads + writer + 1;
  const u32 seen = notes[writer];
  if (seen == expected || atomicAdd(&state->stale_reads, 1u) != 0) return;
  state->stale_round = round;
  state->stale_reader = thread_in_grid();
  state->stale_writer = writer;
  state->stale_expected = expected;
  state->stale_seen = seen;
}

// `pads` has two words for each thread: a fast block writes the next round's while a slow one reads this
// one's.
extern "C" __global__ void ticket_rounds(Rounds* state, u32* pads, u64 deadline_ticks, u32 rounds) {
  if (!all_resident(&state->arrivals, deadline_ticks)) return;
  cg::grid_group grid = cg::this_grid();
  const u32 threads = blocks_in_grid() * threads_in_block();
  const u32 me = thread_in_grid();
  for (u32 round = 0; round < rounds; round++) {
    if (gpu::thread_in_block() == 0) take_ticket(state, round, deadline_ticks);
    __syncthreads();
    // A plain write that follows every atomic of the round, so that only the barrier can publish it.
    u32* notes = pads + round % 2 * threads;
    notes[me] = round * threads + me + 1;
    grid.sync();
    expect_note(state, notes, round, threads, (me + threads_in_block()) % threads);
    expect_note(state, notes, round, threads, threads - 1 - gpu::thread_in_block());
  }
  if (gpu::thread_in_block() == 0) atomicAdd(&state->finished_blocks, 1u);
}
