// What a compiled kernel and the emulator's library agree on. A change here needs a new `kAbiVersion`.
#pragma once

namespace __emulator {

using u32 = unsigned int;
using u64 = unsigned long long;

constexpr u32 kAbiVersion = 1;
constexpr u32 kWaveSize = 32;

struct Triple {
  u32 x, y, z;
};

// Why a thread hands control to the scheduler.
enum class Request : u32 {
  kExit,
  kPreempt,       // It has used up its steps.
  kPoll,          // It keeps reading the clock or a flag.
  kSleep,         // `value` is nanoseconds.
  kBlockBarrier,  // `value` is its vote; the answer is the count of votes.
  kGridBarrier,
  kWaveExchange,  // `value` goes to the lanes in `mask`; the answer is the lanes that took part.
  kAtomic,        // `value` is the address. Sent only while `Context::report_atomics` is set.
  kTrap,
  kAssert,
};

struct ThreadState {
  Request request;
  u32 mask;
  u64 value;
  u64 site;  // Which sleep in the source this is.
  const void* watched;
  u32 watched_value;
  unsigned char polls;  // Looks at the clock or a flag since it last gave way.
  bool progressed;      // It changed memory, or saw it change, so any wait that it is in is a new one.
};

// The running thread's view of the device.
struct Context {
  long long steps_left;
  ThreadState* thread;
  u64 now;
  const u64* wave_values;
  char* static_shared;
  char* dynamic_shared;
  u64 misranked_thread;
  u32 unit_id;
  u32 cluster_id;
  bool cooperative;
  bool report_atomics;
};

struct Parameter {
  u32 offset, size;
};

struct KernelInfo {
  const void* address;
  void (*invoke)(const char* arguments);
  const Parameter* parameters;
  u32 parameter_count;
  u32 max_block_size;  // 0 without __launch_bounds__.
  Triple cluster;      // Zeros without __cluster_dims__.
};

}  // namespace __emulator
