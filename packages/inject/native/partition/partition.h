// Gives the program a green context, which has only some of the units, wherever it makes the primary context
// current. The two share their memory and their modules, so the program goes on as before.
#pragma once

#include <mutex>

#include "launch.h"
#include "record/recorder.h"

namespace inject {

// Any thread may call it.
class Partition {
 public:
  explicit Partition(Recorder* recorder) : recorder_(recorder) {}

  // Whether it must be told of such calls.
  static bool wants(Role role);

  // Gives the counter of a launch, which `after_call` takes.
  Counter* before_call(const Call& call, const cupti::CallbackData& data);
  void after_call(const Call& call, const cupti::CallbackData& data, Counter* counter);

 private:
  Counter* counter_of(const Launch& launch);
  bool is_inside() const;
  void wait_for_graphs();
  void enter();
  void create();
  void prove();
  void destroy();

  Recorder* const recorder_;
  std::mutex mutex_;
  int device_ = 0;
  // `context_` is `green_` in the form that can be made current.
  cu::Handle primary_ = nullptr, green_ = nullptr, context_ = nullptr;
  bool given_up_ = false;
  std::atomic<u64> graphs_launched_{0}, graphs_ended_{0};
};

}  // namespace inject
