// The reduction over a tile.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

#define __EMULATOR_OPERATION(name, result)                                \
  template <class Operand>                                                \
  struct name {                                                           \
    Operand operator()(Operand lhs, Operand rhs) const { return result; } \
  };
__EMULATOR_OPERATION(plus, lhs + rhs)
__EMULATOR_OPERATION(less, rhs < lhs ? rhs : lhs)
__EMULATOR_OPERATION(greater, lhs < rhs ? rhs : lhs)
__EMULATOR_OPERATION(bit_and, (lhs & rhs))
__EMULATOR_OPERATION(bit_or, lhs | rhs)
__EMULATOR_OPERATION(bit_xor, lhs ^ rhs)

template <unsigned Lanes, class Parent, class Operand, class Operation>
Operand reduce(const thread_block_tile<Lanes, Parent>& group, Operand own, Operation operation) {
  for (unsigned apart = Lanes / 2; apart > 0; apart /= 2) own = operation(own, group.shfl_xor(own, apart));
  return own;
}

}  // namespace cooperative_groups
