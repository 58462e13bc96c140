// The arguments of the driver calls that CUPTI reports.
#pragma once

#include "calls.h"
#include "vendor.h"

namespace inject {

struct Launch {
  // A function, a kernel or an executable graph. It is null for the launch calls of CUDA 3 and of many
  // devices.
  cu::Handle code = nullptr;
  cu::Handle stream = nullptr;
  cu::Shape shape = {};
  bool graph = false, cooperative = false, clustered = false;
  // CUPTI's number for the call, which its kernels' records repeat.
  uint32_t correlation = 0;
};

template <typename Arguments>
const Arguments& arguments_of(const cupti::CallbackData& data) {
  return *static_cast<const Arguments*>(data.arguments);
}

inline cu::Handle handle_at(const cupti::CallbackData& data, size_t position) {
  return static_cast<const cu::Handle*>(data.arguments)[position];
}

inline cu::Handle meant_stream(const Call& call, cu::Handle stream) {
  return call.per_thread && !stream ? reinterpret_cast<cu::Handle>(cu::stream_per_thread) : stream;
}

// The call must be a launch.
Launch launch_of(const Call& call, const cupti::CallbackData& data);

}  // namespace inject
