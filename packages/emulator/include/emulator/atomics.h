// The atomic functions. They are atomic against the host too, so the three scopes are one.
#pragma once

#include <emulator/builtins.h>

namespace __emulator {

template <class T>
struct Identity {
  using Type = T;
};
// Keeps an operand out of deduction, so that `atomicAdd(floats, 1)` converts it.
template <class T>
using Operand = typename Identity<T>::Type;

template <class T, class Change>
__EMULATOR_INLINE T update(T* at, Change change) {
  T before, after;
  __atomic_load(at, &before, __ATOMIC_ACQUIRE);
  do {
    after = change(before);
  } while (!__atomic_compare_exchange(at, &before, &after, true, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE));
  wrote_atomically(at, __builtin_memcmp(&before, &after, sizeof(T)) != 0);
  return before;
}

}  // namespace __emulator

#define __EMULATOR_ATOMIC_IN_SCOPE(name, result)                                        \
  template <class T>                                                                    \
  T name(T* at, __emulator::Operand<T> value) {                                         \
    return __emulator::update(at, [=]([[maybe_unused]] T old) -> T { return result; }); \
  }
#define __EMULATOR_ATOMIC(name, result)            \
  __EMULATOR_ATOMIC_IN_SCOPE(name, result)         \
  __EMULATOR_ATOMIC_IN_SCOPE(name##_block, result) \
  __EMULATOR_ATOMIC_IN_SCOPE(name##_system, result)

__EMULATOR_ATOMIC(atomicAdd, old + value)
__EMULATOR_ATOMIC(atomicSub, old - value)
__EMULATOR_ATOMIC(atomicExch, value)
__EMULATOR_ATOMIC(atomicMin, value < old ? value : old)
__EMULATOR_ATOMIC(atomicMax, value > old ? value : old)
__EMULATOR_ATOMIC(atomicAnd, (old & value))
__EMULATOR_ATOMIC(atomicOr, old | value)
__EMULATOR_ATOMIC(atomicXor, old ^ value)
__EMULATOR_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
__EMULATOR_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)

#define __EMULATOR_COMPARE_AND_SWAP(name)                                                     \
  template <class T>                                                                          \
  T name(T* at, __emulator::Operand<T> expected, __emulator::Operand<T> value) {              \
    return __emulator::update(at, [=](T old) -> T { return old == expected ? value : old; }); \
  }
__EMULATOR_COMPARE_AND_SWAP(atomicCAS)
__EMULATOR_COMPARE_AND_SWAP(atomicCAS_block)
__EMULATOR_COMPARE_AND_SWAP(atomicCAS_system)

inline void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_cluster() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_system() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
