// The built-ins through which a kernel reaches the scheduler.
#pragma once

#include <emulator/abi.h>

#define __EMULATOR_INLINE inline __attribute__((always_inline))

// The module loader binds these to the library.
extern "C" {
extern __emulator::Context __emulator_context;
void __emulator_suspend();
}

namespace __emulator {

__EMULATOR_INLINE u64 request(Request what, u64 value = 0) {
  ThreadState* thread = __emulator_context.thread;
  thread->request = what;
  thread->value = value;
  __emulator_suspend();
  return thread->value;
}

[[noreturn]] inline void stop(Request why) {
  request(why);
  __builtin_unreachable();
}

inline __attribute__((noinline, cold)) void preempt() { request(Request::kPreempt); }

// The compiler puts this in every loop. It meters work, and keeps a spinning thread from starving the rest.
__EMULATOR_INLINE constexpr bool step() {
  if (!__builtin_is_constant_evaluated() && --__emulator_context.steps_left <= 0) preempt();
  return false;
}

__EMULATOR_INLINE void wrote_atomically(const volatile void* at, bool changed) {
  if (changed) __emulator_context.thread->progressed = true;
  if (__emulator_context.report_atomics) request(Request::kAtomic, reinterpret_cast<u64>(at));
}

}  // namespace __emulator

// A thread that looks only now and then keeps running; one that spins gives way.
__EMULATOR_INLINE void __emulator_yield() {
  constexpr int kFreeLooks = 8;
  if (++__emulator_context.thread->polls >= kFreeLooks) __emulator::request(__emulator::Request::kPoll);
}

// Reads a flag that the thread may be waiting for.
__EMULATOR_INLINE unsigned __emulator_poll(const unsigned* at) {
  __emulator_yield();
  const unsigned value = __atomic_load_n(at, __ATOMIC_ACQUIRE);
  __emulator::ThreadState* thread = __emulator_context.thread;
  if (thread->watched == at && thread->watched_value != value) thread->progressed = true;
  thread->watched = at;
  thread->watched_value = value;
  return value;
}

__EMULATOR_INLINE unsigned long long __emulator_clock() {
  __emulator_yield();
  return __emulator_context.now;
}

inline __attribute__((noinline)) void __emulator_sleep(unsigned ns) {
  __emulator_context.thread->site = reinterpret_cast<__emulator::u64>(__builtin_return_address(0));
  __emulator::request(__emulator::Request::kSleep, ns);
}

inline unsigned __emulator_unit_id() { return __emulator_context.unit_id; }
inline unsigned __emulator_cluster_id() { return __emulator_context.cluster_id; }
