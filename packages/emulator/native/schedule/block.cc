#include "schedule/block.h"

#include <cstdio>

#include "faults.h"
#include "image/imports.h"
#include "schedule/device.h"
#include "schedule/engine.h"
#include "schedule/launch.h"
#include "schedule/traps.h"

namespace emulator {
namespace {

using __emulator::Request;

// Short turns also keep neighbouring threads in the same cache lines.
constexpr long long kStepsPerTurn = 32;

// That of the widest vector type.
constexpr size_t kSharedAlignment = 16;
// A multiple of every host's page, so that a block's shared memory ends where its guard begins.
constexpr size_t kLargestPage = 64 << 10;

}  // namespace

void Block::begin(Launch& launch, uint64_t nth, Unit& unit) {
  launch_ = &launch;
  unit_ = &unit;
  device_ = launch.stream->device->index;
  nth_ = nth;
  index_ = launch.block_index(nth);
  alive_ = size_ = volume(launch.shape.block);
  grid_barriers_met = work_done_at_ = 0;

  const size_t shared_bytes =
      divide_up(kSharedPerUnit + launch.module->shared_span(), kLargestPage) * kLargestPage;
  if (!shared_ || shared_->size() < shared_bytes) shared_ = std::make_unique<Mapping>(shared_bytes);
  if (threads_.size() < size_) threads_.resize(size_);
  waves_.assign(divide_up(size_, kWaveSize), Wave());
  if (size_ % kWaveSize) waves_.back().absent = waves_.back().ended = ~0u << size_ % kWaveSize;

  Chain all;
  const Triple shape = launch.shape.block;
  uint32_t x = 0, y = 0, z = 0;
  for (uint32_t rank = 0; rank < size_; ++rank) {
    Thread& thread = threads_[rank];
    thread.state = {};
    thread.index = {x, y, z};
    thread.rank = rank;
    thread.started = false;
    thread.waiting_since = 0;
    all.add(thread);
    if (++x < shape.x) continue;
    x = 0;
    if (++y < shape.y) continue;
    y = 0;
    ++z;
  }
  plan(engine().timeline.now(), all.take());
}

void Block::plan(Nanoseconds time, Thread* threads) {
  if (threads) engine().timeline.plan(time, device_, [this, threads] { run(threads); });
}

// A return that follows a switch of stacks is mispredicted, so the loop is kept in one frame.
__attribute__((flatten)) void Block::run(Thread* threads) {
  enter();
  while (threads) {
    Thread& thread = *std::exchange(threads, threads->next);
    if (!step(thread)) return fail();
    if (launch_->corruption) launch_->corruption->thread_pauses();
    serve(thread);
  }
  carry_on();
}

// It lies against the guard, so that a kernel faults if it uses more than the launch asked for.
char* Block::dynamic_shared() const {
  const size_t bytes = divide_up(launch_->shape.dynamic_shared, kSharedAlignment) * kSharedAlignment;
  return shared_->data() + shared_->size() - bytes;
}

__attribute__((noinline)) void Block::fail() {
  const Status status = kernel_traps.status;
  const size_t offset =
      reinterpret_cast<uintptr_t>(kernel_traps.address) - reinterpret_cast<uintptr_t>(dynamic_shared());
  if (status == Status::kIllegalAddress && offset < 2 * kSharedPerUnit) {
    fprintf(stderr,
            "gpu emulator: %s touched byte %zu of dynamic shared memory, but its launch asked for %zu bytes; "
            "set dynamicShared\n",
            launch_->kernel.name.c_str(), offset, static_cast<size_t>(launch_->shape.dynamic_shared));
  }
  engine().lose(*launch_->stream->device, status);
}

void Block::enter() {
  const Shape& shape = launch_->shape;
  builtins.block_index = index_;
  builtins.block_shape = shape.block;
  builtins.grid_shape = shape.grid;
  __emulator::Context& context = builtins.context;
  context.now = engine().timeline.now();
  context.dynamic_shared = dynamic_shared();
  context.static_shared = shared_->data();
  context.unit_id = unit_->id;
  context.cluster_id = nth_ / volume(shape.cluster);
  context.cooperative = shape.cooperative;
  context.report_atomics = launch_->corruption && launch_->corruption->tracks_atomics();
  const uint64_t last_thread = launch_->blocks * size_ - 1;
  context.misranked_thread = broken(Fault::kWrongRank, device_) && last_thread > 0 ? last_thread : UINT64_MAX;
  builtins.miscomputes = unit_broken(Fault::kWrongUnit, device_, unit_->id);
  kernel_traps.status = Status::kSuccess;
}

// Runs a thread until it needs something. False if it trapped.
bool Block::step(Thread& thread) {
  __emulator::Context& context = builtins.context;
  builtins.thread_index = thread.index;
  context.thread = &thread.state;
  context.wave_values = waves_[thread.rank / kWaveSize].values;
  context.steps_left = kStepsPerTurn;
  if (!thread.started) work_ += kStepTime;

  Request& request = thread.state.request;
  for (;;) {
    kernel_traps.device = device_;
    const bool suspended = std::exchange(thread.started, true)
                               ? thread.fiber.resume()
                               : thread.fiber.start(launch_->kernel.info.invoke, launch_->arguments());
    kernel_traps.device = kHost;
    if (!suspended) request = Request::kExit;
    if (request != Request::kAtomic) break;
    launch_->corruption->note_atomic(thread.state.value);
  }
  if (request == Request::kTrap) kernel_traps.status = Status::kLaunchFailure;
  if (request == Request::kAssert) kernel_traps.status = Status::kAssert;
  // Waiting takes none of the unit's time.
  if (request != Request::kPoll && request != Request::kSleep) {
    work_ += (kStepsPerTurn - context.steps_left) * kStepTime;
  }
  return kernel_traps.status == Status::kSuccess;
}

void Block::serve(Thread& thread) {
  Wave& wave = waves_[thread.rank / kWaveSize];
  const uint32_t lane = 1u << thread.rank % kWaveSize;
  switch (thread.state.request) {
    case Request::kPoll:
    case Request::kSleep: {
      const Nanoseconds now = builtins.context.now;
      const Nanoseconds until =
          now + thread.rest(now, launch_->stream->device->dispatcher.resident_threads());
      if (until != resting_until_) plan(resting_until_, resting_.take());
      resting_until_ = until;
      resting_.add(thread);
      break;
    }
    case Request::kGridBarrier:
      barrier_spans_grid_ = true;
      thread.state.progressed = true;
      [[fallthrough]];
    case Request::kBlockBarrier:
      ++at_barrier_;
      votes_ += thread.state.value;
      wave.absent |= lane;
      break;
    case Request::kWaveExchange:
      wave.meeting |= lane;
      break;
    case Request::kExit:
      --alive_;
      wave.absent |= lane;
      wave.ended |= lane;
      break;
    default:
      working_.add(thread);
  }
}

// Charges the unit for the chain's work, and plans what follows it.
void Block::carry_on() {
  Timeline& timeline = engine().timeline;
  if (unit_broken(Fault::kSlowUnit, device_, unit_->id)) work_ += work_ / 20;
  work_ = launch_->stream->device->time_for(work_);
  work_ += kernel_traps.paged_bytes / kLinkBytesPerNanosecond;
  kernel_traps.paged_bytes = 0;
  if (work_) {
    work_done_at_ = unit_->busy_until = std::max(unit_->busy_until, timeline.now()) + std::exchange(work_, 0);
  }
  for (size_t wave = 0; wave < waves_.size(); ++wave)
    waves_[wave].settle(&threads_[wave * kWaveSize], working_);
  plan(resting_until_, resting_.take());
  plan(work_done_at_, working_.take());

  if (alive_ == 0) {
    timeline.plan(work_done_at_, device_, [this] { launch_->stream->device->dispatcher.retire(*this); });
  } else if (at_barrier_ == alive_ && barrier_spans_grid_) {
    timeline.plan(work_done_at_, device_, [this] { launch_->arrive_at_barrier(*this); });
  } else if (at_barrier_ == alive_) {
    open_barrier(work_done_at_);
  }
}

void Block::open_barrier(Nanoseconds time) {
  Chain released;
  for (uint32_t rank = 0; rank < size_; ++rank) {
    Thread& thread = threads_[rank];
    if (thread.state.request == Request::kExit) continue;
    thread.state.value = votes_;
    released.add(thread);
  }
  for (Wave& wave : waves_) wave.absent = wave.ended;
  at_barrier_ = votes_ = 0;
  barrier_spans_grid_ = false;
  plan(time, released.take());
}

}  // namespace emulator
