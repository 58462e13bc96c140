#include "schedule/launch.h"

#include <cstring>

#include "faults.h"
#include "schedule/block.h"
#include "schedule/device.h"
#include "schedule/engine.h"

namespace emulator {

Launch::Launch(std::shared_ptr<const Module> module, const Kernel& kernel, const Shape& shape,
               void** parameters)
    : module(std::move(module)),
      kernel(kernel),
      shape(shape),
      blocks(volume(shape.grid)),
      needs(kernel.needs(volume(shape.block), shape.dynamic_shared)),
      arguments_(1) {
  for (uint32_t index = 0; index < kernel.info.parameter_count; ++index) {
    const auto [offset, size] = kernel.info.parameters[index];
    require(parameters && parameters[index]);
    arguments_.resize(divide_up(offset + size, sizeof(Line)));
    memcpy(reinterpret_cast<char*>(arguments_.data()) + offset, parameters[index], size);
  }
}

void Launch::start() { stream->device->dispatcher.add(*this); }

Triple Launch::block_index(uint64_t nth) const {
  const auto [x, y, z] = shape.cluster;
  const uint64_t size = volume(shape.cluster);
  const Triple outer = position_of(nth / size, {shape.grid.x / x, shape.grid.y / y, shape.grid.z / z});
  const Triple inner = position_of(nth % size, shape.cluster);
  return {outer.x * x + inner.x, outer.y * y + inner.y, outer.z * z + inner.z};
}

void Launch::arrive_at_barrier(Block& block) {
  const uint64_t round = block.grid_barriers_met++;
  Barrier& barrier = barriers_[round % 2];
  const Nanoseconds now = engine().timeline.now();
  if (++barrier.arrived == 1 && round % 2 == 0 && broken(Fault::kLeakyBarrier, stream->device->index)) {
    block.open_barrier(now);
  } else {
    barrier.waiting.push_back(&block);
  }
  if (barrier.arrived < blocks) return;

  if (corruption) corruption->barrier_opens();
  for (Block* waiting : barrier.waiting) {
    waiting->open_barrier(now + kGridBarrierTime + blocks * kGridBarrierTimePerBlock);
  }
  barrier.arrived = 0;
  barrier.waiting.clear();
}

}  // namespace emulator
