#include "schedule/engine.h"

#include <pthread.h>

#include <chrono>

#include "schedule/device.h"
#include "schedule/traps.h"

namespace emulator {
namespace {

constexpr Nanoseconds kMillisecond = 1000000;
constexpr Nanoseconds kQuietHost = 2 * kMillisecond;
// A host that has recorded an event is likely to record another, and to measure between them.
constexpr Nanoseconds kQuietTimingHost = 25 * kMillisecond;
constexpr Nanoseconds kLongestBatch = 100 * kMillisecond;
constexpr Nanoseconds kNever = UINT64_MAX;
constexpr int kActionsBetweenLooks = 32;

Nanoseconds real_time() { return std::chrono::steady_clock::now().time_since_epoch().count(); }

}  // namespace

// Never destroyed, so that the process can exit while kernels run.
Engine& engine() {
  static Engine* const instance = new Engine;
  return *instance;
}

void Command::finish() {
  stage = Stage::kFinished;
  engine().command_finished();
}

void Engine::submit(std::unique_ptr<Command> command) {
  std::lock_guard lock(mutex_);
  if (!running_) {
    pthread_t thread;
    const auto entry = [](void*) -> void* {
      engine().run();
      return nullptr;
    };
    require(pthread_create(&thread, nullptr, entry, nullptr) == 0, Status::kOutOfMemory);
    pthread_detach(thread);
    running_ = true;
  }
  last_submitted_ = real_time();
  if (batch_.empty()) {
    batch_opened_ = last_submitted_;
    batch_is_timed_ = false;
    host_acted_.notify_one();
  }
  batch_is_timed_ |= command->takes_a_time();
  // A flush that the engine has yet to see still stands.
  if (batch_.empty() || batch_due_ != 0) {
    const Nanoseconds quiet = batch_is_timed_ ? kQuietTimingHost : kQuietHost;
    batch_due_ = std::min(last_submitted_ + quiet, batch_opened_ + kLongestBatch);
  }
  batch_.push_back(std::move(command));
}

void Engine::flush() {
  std::lock_guard lock(mutex_);
  if (batch_.empty() || batch_due_ == 0) return;
  batch_due_ = 0;
  host_acted_.notify_one();
}

void Engine::wait(const std::vector<Point>& points) {
  if (all_reached(points)) return;
  flush();
  std::unique_lock lock(mutex_);
  work_completed_.wait(lock, [&] { return all_reached(points); });
}

void Engine::lose(Device& device, Status status) {
  device.error = status;
  lost_ = &device;
  queues_changed_ = true;
}

void Engine::run() {
  catch_kernel_traps();
  for (;;) {
    await_work();
    const Nanoseconds allowed = real_time() - lag_;
    for (int actions = 0; actions < kActionsBetweenLooks; ++actions) {
      if (queues_changed_) advance_queues();
      if (timeline.empty() || timeline.next() > allowed) break;
      timeline.run_next();
    }
  }
}

void Engine::await_work() {
  std::unique_lock lock(mutex_);
  while (!queues_changed_) {
    const Nanoseconds real = real_time();
    Nanoseconds wake = batch_.empty() ? kNever : batch_due_;
    if (wake <= real) return deliver(lock);
    if (!timeline.empty()) {
      const Nanoseconds due = timeline.next() + lag_;
      if (due <= real) return;
      // The longer the host has left the device alone, the less often a polling kernel wakes this thread.
      wake = std::min(wake, std::max(due, real + std::min((real - last_delivery_) / 16, 2 * kMillisecond)));
    }
    if (wake == kNever) {
      host_acted_.wait(lock);
    } else {
      host_acted_.wait_for(lock, std::chrono::nanoseconds(wake - real));
    }
  }
}

void Engine::deliver(std::unique_lock<std::mutex>& lock) {
  auto batch = std::move(batch_);
  batch_.clear();
  const Nanoseconds submitted = last_submitted_;
  lock.unlock();

  // Lag is forgiven and not made up, or a deadline in this batch could pass sooner than it would in real
  // time.
  timeline.advance_towards(submitted - lag_);
  lag_ = submitted - timeline.now();
  last_delivery_ = submitted;
  for (auto& command : batch) {
    command->serial = delivered_++;
    const auto queue = command->stream->queue;
    if (queue->empty()) busy_queues_.push_back(queue);
    queue->push_back(std::move(command));
  }
  queues_changed_ = true;
}

void Engine::advance_queues() {
  if (lost_) {
    timeline.cancel(lost_->index);
    lost_->dispatcher.clear();
    lost_ = nullptr;
  }
  for (bool moved = true; moved;) {
    moved = false;
    for (const auto& queue : busy_queues_) moved |= advance(*queue);
  }
  const auto drained = [](const auto& queue) { return queue->empty(); };
  busy_queues_.erase(std::remove_if(busy_queues_.begin(), busy_queues_.end(), drained), busy_queues_.end());
  queues_changed_ = false;
  std::lock_guard lock(mutex_);
  work_completed_.notify_all();
}

bool Engine::advance(HardwareQueue& queue) {
  bool moved = false;
  while (!queue.empty()) {
    Command& command = *queue.front();
    if (command.stream->device->error == Status::kSuccess) {
      if (command.stage == Command::Stage::kQueued && all_reached(command.after)) {
        command.stage = Command::Stage::kStarted;
        command.start();
      }
      if (command.stage != Command::Stage::kFinished) break;
    }
    // The command lets go of its memory before the host can see that it is done.
    const auto stream = command.stream;
    queue.pop_front();
    ++stream->completed;
    moved = true;
  }
  return moved;
}

}  // namespace emulator
