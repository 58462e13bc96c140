// Threads of our own. A driver call that hung in libuv's pool would starve file I/O, and keep the process
// from exiting.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace gpu {

// Starts threads as work comes, up to a limit. Each ends after an idle second, even if the pool is gone.
class ThreadPool {
 public:
  // After its work a thread looks for more during `awake`, and only then sleeps.
  explicit ThreadPool(unsigned limit, std::chrono::microseconds awake = {});

  // Queues `work`. Returns false if there is no thread to do it, or the process is exiting.
  bool Run(std::function<void()> work);

 private:
  struct State;
  static void Serve(const std::shared_ptr<State>& state);

  std::shared_ptr<State> state_;
};

// Keeps the exit handlers registered so far, a driver's among them, from running under work in flight.
void GuardExit();

}  // namespace gpu
