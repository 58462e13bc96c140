// The hold kernel, in one of the program's contexts.
#pragma once

#include <atomic>
#include <mutex>

#include "deadline.h"
#include "driver.h"
#include "run-state.h"

namespace inject {

// A plan of no units goes through the same steps, with one block that leaves at once. That is the baseline.
class Hold {
 public:
  // Loads and allocates what it needs in the current context. It throws if it cannot.
  void prepare();
  // Gives that back. The hold is down, and its context is current.
  void discard();
  bool prepared() const { return mailbox_ != nullptr; }

  // Returns once every block is resident. It throws if the launch fails.
  void start();
  // Returns once the blocks have left.
  void stop();
  // Returns once the driver too knows that they have. Its context is current.
  void await_end() const;
  void renew();
  // Adds the time since the last call to the run's state.
  void account();

  bool up() const { return up_; }
  // It is up, but its lease has run out or it was interrupted.
  bool lapsed() const;

  // Tells the blocks to leave. Alone of these, any thread may call it at any time: it makes no driver call.
  void interrupt();

 private:
  void launch();
  void await_blocks();
  void note_units();
  void announce();

  cu::Handle module_ = nullptr, function_ = nullptr, stream_ = nullptr;
  cu::Address mailbox_address_ = 0, counters_ = 0, buffer_ = 0;
  Mailbox* mailbox_ = nullptr;
  std::mutex interruption_;
  std::atomic<bool> up_{false}, interrupted_{false};
  Clock::time_point renewed_, accounted_;
};

}  // namespace inject
