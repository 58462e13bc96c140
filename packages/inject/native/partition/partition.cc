#include "partition/partition.h"

#include <unistd.h>

#include <set>

#include "driver.h"

namespace inject {
namespace {

// More blocks than a unit holds at once, each staying until the others have been dealt.
constexpr u32 proof_blocks_per_unit = 33, proof_nap_ns = 50000;
constexpr u64 proof_stay_ns = 200000;

}  // namespace

bool Partition::wants(Role role) {
  return is_launch(role) || role == Role::sets_context || role == Role::waits_for_context ||
         role == Role::waits || role == Role::unloads_code || role == Role::may_end_context;
}

Counter* Partition::before_call(const Call& call, const cupti::CallbackData& data) {
  const auto is_named = [&](const char* start) { return std::string_view(data.name).rfind(start, 0) == 0; };
  if (call.role == Role::waits_for_context || call.role == Role::unloads_code ||
      (call.role == Role::waits && is_named("cuMemFree")))
    wait_for_graphs();
  const std::lock_guard<std::mutex> guard(mutex_);
  if (is_named("cuDevicePrimaryCtxReset") && is_planned_device(arguments_of<int>(data))) destroy();
  if (!is_launch(call.role)) return nullptr;
  Counter* counter = counter_of(launch_of(call, data));
  if (recorder_)
    recorder_->note_visit(data.correlation, counter == &run_state->held ? run_state->visit.load() : 0);
  return counter;
}

void Partition::after_call(const Call& call, const cupti::CallbackData& data, Counter* counter) {
  if (*data.result != cu::success) return;
  if (counter) ++*counter;
  if (counter && call.role == Role::launch_graph) graphs_launched_++;
  if (call.role != Role::sets_context) return;
  const std::lock_guard<std::mutex> guard(mutex_);
  try {
    if (!given_up_) enter();
  } catch (const std::exception& error) {
    note_failure(error.what());
    given_up_ = true;
  }
}

bool Partition::is_inside() const {
  cu::Handle current;
  return green_ && driver.context_get(&current) == cu::success && current == context_;
}

// The runtime waits for the primary context, and with driver 580 that returns while the last graph of a green
// context still runs. A wait for the green context itself is whole.
void Partition::wait_for_graphs() {
  std::unique_lock<std::mutex> lock(mutex_);
  if (!is_inside()) return;
  lock.unlock();
  // Another thread's wait may rest on the same graph, so the mark stays until this one has ended.
  const u64 launched = graphs_launched_;
  if (launched != graphs_ended_ && driver.context_wait() == cu::success) graphs_ended_ = launched;
}

// A kernel runs on the units of its stream's context, which need not be the current one.
Counter* Partition::counter_of(const Launch& launch) {
  if (is_capturing(launch.stream)) return nullptr;
  cu::Handle green = nullptr;
  if (green_ && driver.stream_green(launch.stream, &green) == cu::success && green == green_)
    return &run_state->held;
  return is_on_planned_device() ? &run_state->outside_partition : &run_state->other_device;
}

// A context that the program made itself has memory and modules of its own, so it is left as it is.
void Partition::enter() {
  cu::Handle current = nullptr;
  driver.context_get(&current);
  if (!current) return;
  if (!primary_ && is_on_planned_device()) {
    require(driver.context_device(&device_), "find the device");
    require(driver.primary_retain(&primary_, device_), "open the device");
  }
  if (current != primary_) return;
  const bool is_new = !green_;
  if (is_new) create();
  require(driver.context_set(context_), "enter the partition");
  if (is_new) prove();
}

void Partition::create() {
  cu::Resource whole = {}, part = {}, rest = {};
  unsigned parts;
  cu::Handle description;
  require(driver.device_resource(device_, &whole, cu::resource_of_units), "ask for the device's units");
  const auto split = [&](u64 units) {
    return driver.resource_split(&part, &(parts = 1), &whole, &rest, 0, units);
  };
  // The driver splits off only some sizes, so the program gets either that part or the rest.
  const u64 free_units = plan->device_units - plan->units;
  const bool gets_part = split(free_units) == cu::success && parts == 1 && part.units == free_units;
  if (!gets_part) require(split(plan->units), "split the device's units");
  require(driver.resource_describe(&description, gets_part ? &part : &rest, 1), "describe the partition");
  require(driver.green_create(&green_, description, device_, cu::green_default_stream), "make the partition");
  require(driver.green_context(&context_, green_), "make the partition");
}

// Runs a kernel that notes its units, as the program's own would run.
void Partition::prove() {
  const u32 grid = plan->device_units * proof_blocks_per_unit;
  cu::Handle module, function;
  void* mapped;
  cu::Address address;
  require(driver.module_load(&module, read_shared_file("hold.ptx").c_str()), "load the partition's test");
  require(driver.module_function(&function, module, "cotenant_visit"), "find the partition's test");
  require(driver.host_alloc(&mapped, grid * sizeof(u32), cu::host_mapped), "allocate the partition's test");
  require(driver.host_address(&address, mapped, 0), "map the partition's test");
  u64 stay_ns = proof_stay_ns;
  u32 nap_ns = proof_nap_ns;
  void* arguments[] = {&address, &stay_ns, &nap_ns};
  require(driver.launch(function, grid, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr),
          "test the partition");
  require(driver.stream_wait(nullptr), "test the partition");
  const std::set<u32> units(static_cast<u32*>(mapped), static_cast<u32*>(mapped) + grid);
  driver.host_free(mapped);
  driver.module_unload(module);

  note_units({units.begin(), units.end()});
  if (const u64 planned = plan->device_units - plan->units; units.size() != planned) {
    throw std::runtime_error("The partition was to have " + std::to_string(planned) +
                             " units, but a kernel in it ran on " + std::to_string(units.size()) + ".");
  }
  if (run_state->holds++ > 0) return;
  write_log("READY: process " + std::to_string(getpid()) + " is in a partition of " +
            std::to_string(units.size()) + " units");
}

// With no context current, the runtime sets one again at its next call.
void Partition::destroy() {
  if (is_inside()) driver.context_set(nullptr);
  if (green_) driver.green_destroy(green_);
  if (primary_) driver.primary_release(device_);
  primary_ = green_ = context_ = nullptr;
}

}  // namespace inject
