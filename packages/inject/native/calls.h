// What each of the driver's calls means for the hold and the recorder.
#pragma once

#include <cstddef>
#include <string_view>

namespace inject {

enum class Role {
  // It may wait for every running kernel. So may any call that is not listed, such as one of a later driver.
  waits,
  harmless,
  sets_context,
  heartbeat,
  launch,
  launch_cooperative,
  launch_ex,
  launch_graph,
  launch_unknown,
  // It may load the function that it asks about.
  asks_about_function,
  waits_for_context,
  // It waits for some of the program's own work, and never for the hold.
  waits_for_work,
  records_event,
  destroys_stream,
  begins_capture,
  ends_capture,
  instantiates_graph,
  updates_graph,
  destroys_executable,
  unloads_code,
  may_end_context,
};

constexpr bool is_launch(Role role) { return role >= Role::launch && role <= Role::launch_unknown; }

struct Call {
  Role role = Role::waits;
  // For `asks_about_function`: which of its pointer-sized arguments that is.
  size_t function_at = 0;
  // The null stream means the thread's own.
  bool per_thread = false;
  // Its first argument is a device.
  bool names_device = false;
};

// From CUPTI's name for it, such as cuStreamBeginCapture_v2_ptsz.
Call classify(std::string_view name);

}  // namespace inject
