#include "launch.h"

namespace inject {
namespace {

Launch extended_launch(const cu::LaunchExArguments& arguments) {
  if (!arguments.config) return {};
  const cu::LaunchConfig& config = *arguments.config;
  Launch launch = {arguments.function, config.stream, config.shape};
  for (unsigned i = 0; config.attributes && i < config.attribute_count; i++) {
    const auto& [id, value] = config.attributes[i];
    if (id == cu::launch_cooperative) launch.cooperative = value.first != 0;
    if (id == cu::launch_cluster_size) launch.clustered = value.first * value.rest[0] * value.rest[1] > 1;
  }
  return launch;
}

Launch as_given(Role role, const cupti::CallbackData& data) {
  if (role == Role::launch_unknown) return {};
  if (role == Role::launch_ex) return extended_launch(arguments_of<cu::LaunchExArguments>(data));
  if (role == Role::launch_graph) {
    const auto& [executable, stream] = arguments_of<cu::GraphLaunchArguments>(data);
    return {executable, stream, {}, true};
  }
  const auto& [function, shape, stream] = arguments_of<cu::LaunchArguments>(data);
  return {function, stream, shape, false, role == Role::launch_cooperative};
}

}  // namespace

Launch launch_of(const Call& call, const cupti::CallbackData& data) {
  Launch launch = as_given(call.role, data);
  launch.stream = meant_stream(call, launch.stream);
  launch.correlation = data.correlation;
  return launch;
}

}  // namespace inject
