#include "thread_pool.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>

namespace gpu {
namespace {

constexpr int kExitPatienceMs = 1000;
constexpr std::chrono::seconds kIdleTime{1};

std::atomic<int> running{0};
std::atomic<bool> exiting{false};

void AwaitRunning(int status, void*) {
  exiting = true;
  for (int waited = 0; running > 0; ++waited) {
    if (waited == kExitPatienceMs) {
      std::fflush(nullptr);
      _exit(status);
    }
    usleep(1000);
  }
}

}  // namespace

void GuardExit() { on_exit(AwaitRunning, nullptr); }

struct ThreadPool::State {
  State(unsigned limit, std::chrono::microseconds awake) : limit(limit), awake(awake) {}

  const unsigned limit;
  const std::chrono::microseconds awake;
  std::mutex mutex;
  std::condition_variable queued;
  std::deque<std::function<void()>> queue;
  // The queue's size, for threads that are awake to read with no lock.
  std::atomic<size_t> waiting{0};
  unsigned threads = 0;
  std::atomic<unsigned> busy{0};
};

ThreadPool::ThreadPool(unsigned limit, std::chrono::microseconds awake)
    : state_(std::make_shared<State>(limit, awake)) {}

bool ThreadPool::Run(std::function<void()> work) {
  State& state = *state_;
  {
    std::lock_guard lock(state.mutex);
    if (exiting) return false;
    if (state.threads < state.limit && state.threads <= state.busy + state.queue.size()) {
      try {
        std::thread(Serve, state_).detach();
        ++state.threads;
      } catch (const std::system_error&) {
        // The system has no more threads to give, so the work waits for one of those that there are.
        if (state.threads == 0) return false;
      }
    }
    state.queue.push_back(std::move(work));
    ++state.waiting;
  }
  state.queued.notify_one();
  return true;
}

void ThreadPool::Serve(const std::shared_ptr<State>& state) {
  pthread_setname_np(pthread_self(), "gpu-sdk");
  std::unique_lock lock(state->mutex);
  while (state->queued.wait_for(lock, kIdleTime, [&] { return !state->queue.empty(); })) {
    auto work = std::move(state->queue.front());
    state->queue.pop_front();
    --state->waiting;
    ++state->busy;
    lock.unlock();
    ++running;
    if (!exiting) work();
    work = nullptr;
    --running;
    --state->busy;
    // Waiting for the lock would put it to sleep too.
    const auto until = std::chrono::steady_clock::now() + state->awake;
    while (std::chrono::steady_clock::now() < until) {
      if (state->waiting > 0 && lock.try_lock()) {
        if (!state->queue.empty()) break;
        lock.unlock();
      }
      std::this_thread::yield();
    }
    if (!lock) lock.lock();
  }
  --state->threads;
  lock.unlock();
  // A thread's end runs the driver's clean-up for that thread, which must not meet its exit handlers.
  while (exiting) pause();
}

}  // namespace gpu
