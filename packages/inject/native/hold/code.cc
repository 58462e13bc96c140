#include "hold/code.h"

#include <algorithm>
#include <vector>

#include "run-state.h"

namespace inject {
namespace {

// A launch takes a library's kernel as well as a context's function, but most other calls only the latter.
cu::Handle function_of(cu::Handle code) {
  int bytes;
  if (driver.function_attribute(&bytes, cu::function_local_bytes, code) == cu::success) return code;
  cu::Handle function;
  return driver.kernel_function(&function, code) == cu::success ? function : nullptr;
}

u64 volume(const unsigned (&size)[3]) { return u64{size[0]} * size[1] * size[2]; }

// The units that a cooperative grid fills.
u64 units_for_grid(cu::Handle code, const cu::Shape& shape) {
  int blocks = 0;
  driver.blocks_per_unit(&blocks, function_of(code), volume(shape.block), shape.shared_bytes);
  return blocks > 0 ? (volume(shape.grid) + blocks - 1) / blocks : plan->device_units;
}

u64 units_for_graph(cu::Handle graph);

u64 units_for_node(cu::Handle node) {
  int type = -1;
  driver.node_type(node, &type);
  if (cu::Handle child; type == cu::node_graph) {
    return driver.node_child(node, &child) == cu::success ? units_for_graph(child) : 0;
  }
  cu::AttributeValue cooperative = {};
  if (type == cu::node_kernel) driver.node_attribute(node, cu::launch_cooperative, &cooperative);
  if (cooperative.first == 0) return 0;
  cu::KernelNode kernel = {};
  if (driver.node_launch(node, &kernel) != cu::success) return plan->device_units;
  return units_for_grid(kernel.function ? kernel.function : kernel.kernel, kernel.shape);
}

u64 units_for_graph(cu::Handle graph) {
  size_t count = 0;
  driver.graph_nodes(graph, nullptr, &count);
  std::vector<cu::Handle> nodes(count);
  if (count > 0) driver.graph_nodes(graph, nodes.data(), &count);
  u64 most = 0;
  for (const cu::Handle node : nodes) most = std::max(most, units_for_node(node));
  return most;
}

}  // namespace

bool Code::load(const Launch& launch) {
  if (!launch.code) return false;
  loaded_.insert(launch.code);
  if (launch.graph) return driver.graph_upload(launch.code, launch.stream) == cu::success;

  // The occupancy query needs the whole function, so the driver loads it.
  const cu::Handle function = function_of(launch.code);
  int blocks, local_bytes;
  size_t stack_bytes;
  if (!function || driver.blocks_per_unit(&blocks, function, 1, 0) != cu::success) return false;
  // A launch that needs more local memory than the context has set aside waits while that grows.
  return driver.function_attribute(&local_bytes, cu::function_local_bytes, function) == cu::success &&
         driver.context_limit(&stack_bytes, cu::limit_stack_bytes) == cu::success &&
         static_cast<size_t>(local_bytes) <= stack_bytes;
}

bool Code::fits(const Launch& launch) const {
  if (plan->units == 0) return true;
  const u64 free_units = plan->device_units - plan->units;
  if (const auto graph = graph_units_.find(launch.code); launch.graph) {
    return graph == graph_units_.end() || graph->second <= free_units;
  }
  if (!launch.cooperative) return true;
  // How many clusters fit depends on which groups have lost units, which no query knows.
  return !launch.clustered && units_for_grid(launch.code, launch.shape) <= free_units;
}

bool Code::may_load(const char* call, cu::Handle function) {
  return loaded_.count(function) == 0 && asked_.emplace(call, function).second;
}

void Code::note_graph(cu::Handle executable, cu::Handle graph) {
  graph_units_[executable] = units_for_graph(graph);
}

void Code::forget_graph(cu::Handle executable) {
  loaded_.erase(executable);
  graph_units_.erase(executable);
}

void Code::forget_functions() {
  loaded_.clear();
  asked_.clear();
}

}  // namespace inject
