// libcupti.so.13 for the driver of driver.cc. As the vendor's header says of its own, a flush gives back only
// the buffers whose kernels have all ended, unless it is forced, and the others then have no times.
#include <algorithm>
#include <cstdlib>
#include <deque>

#include "device.h"

using namespace mock;

namespace {

struct Buffer {
  uint8_t* start;
  size_t bytes, used;
  std::vector<Clock::time_point> ends;
  // The last hold that it has the record of.
  int hold = 0;
};

long setting(const char* name, long otherwise) { return getenv(name) ? atol(getenv(name)) : otherwise; }

// Each version's record is longer than the last.
const size_t record_bytes = setting("MOCK_RECORD_BYTES", 208);
const long room = setting("MOCK_ROOM_FOR_RECORDS", 1L << 60);

std::mutex buffers_lock;
std::deque<Buffer>& buffers = *new std::deque<Buffer>;
cupti::BufferRequest request;
cupti::BufferDelivery deliver;
long made;
std::atomic<size_t> dropped;

// CUPTI's clock counts from 1970.
uint64_t timestamp_of(Clock::time_point time) {
  return 1800000000000000000 + time.time_since_epoch().count();
}

void add_record(const Activity& kernel) {
  const std::lock_guard<std::mutex> guard(buffers_lock);
  if (++made > room) return void(dropped++);
  if (buffers.empty() || buffers.back().used + record_bytes > buffers.back().bytes) {
    Buffer& added = buffers.emplace_back();
    size_t most_records;
    request(&added.start, &added.bytes, &most_records);
  }
  Buffer& buffer = buffers.back();
  auto& record = *new (buffer.start + buffer.used) cupti::KernelRecord{};
  buffer.used += record_bytes;
  buffer.ends.push_back(kernel.end);

  const auto& [function, shape, cooperative, cluster] = kernel.node;
  if (function->kind == Function::hold) buffer.hold = device.holds_begun;
  record.kind = cupti::concurrent_kernel;
  record.name = function->name;
  record.device = kernel.device;
  record.correlation = kernel.correlation;
  record.graph = kernel.in_graph;
  record.end = timestamp_of(kernel.end);
  record.start = record.end - 1000000ull * kernel.ms;
  record.registers = 32;
  record.static_shared = 128;
  record.dynamic_shared = shape.shared_bytes;
  record.has_carveout = function->carveout >= 0;
  record.carveout = std::max(function->carveout, 0);
  std::copy_n(shape.grid, 3, record.grid);
  std::copy_n(shape.block, 3, record.block);
  if (cluster) record.cluster[0] = cluster, record.cluster[1] = record.cluster[2] = 1;
}

}  // namespace

extern "C" int cuptiGetResultString(int, const char** name) { return *name = "CUPTI_ERROR_NOT_SUPPORTED", 0; }

extern "C" int cuptiGetTimestamp(uint64_t* to) { return *to = timestamp_of(Clock::now()), 0; }

extern "C" int cuptiActivityRegisterCallbacks(cupti::BufferRequest on_request,
                                              cupti::BufferDelivery on_delivery) {
  const std::lock_guard<std::mutex> guard(buffers_lock);
  request = on_request;
  deliver = on_delivery;
  return 0;
}

extern "C" int cuptiActivityEnable(int kind) {
  if (kind != cupti::concurrent_kernel || getenv("MOCK_NO_RECORDS")) return 27;
  subscriber.on_kernel = add_record;
  return 0;
}

extern "C" int cuptiActivityGetNextRecord(uint8_t* buffer, size_t used, uint8_t** record) {
  *record = *record ? *record + record_bytes : buffer;
  return *record < buffer + used ? 0 : 12;
}

extern "C" int cuptiActivityGetNumDroppedRecords(cu::Handle, uint32_t, size_t* to) {
  return *to = dropped.exchange(0), 0;
}

extern "C" int cuptiActivityFlushAll(uint32_t forced) {
  const std::lock_guard<std::mutex> guard(buffers_lock);
  for (const auto now = Clock::now(); !buffers.empty(); buffers.pop_front()) {
    const Buffer& buffer = buffers.front();
    if (buffer.hold > device.holds_ended && !forced) return 0;
    for (size_t index = 0; index < buffer.ends.size(); index++) {
      if (buffer.ends[index] <= now) continue;
      if (!forced) return 0;
      auto& record = *reinterpret_cast<cupti::KernelRecord*>(buffer.start + index * record_bytes);
      record.start = record.end = 0;
    }
    deliver(nullptr, 0, buffer.start, buffer.bytes, buffer.used);
  }
  return 0;
}

extern "C" int cuptiSubscribe(void**, cupti::Callback callback, void*) {
  if (subscriber.callback) return cupti::other_subscriber;
  subscriber.callback = callback;
  return 0;
}

extern "C" int cuptiEnableDomain(uint32_t enable, void*, int) {
  std::fill(std::begin(subscriber.enabled), std::end(subscriber.enabled), enable);
  return 0;
}

extern "C" int cuptiEnableCallback(uint32_t enable, void*, int, uint32_t number) {
  subscriber.enabled[number] = enable;
  return 0;
}

extern "C" int cuptiGetCallbackName(int, uint32_t number, const char** name) {
  if (number >= call_names.size()) return 1;
  *name = call_names[number];
  return 0;
}
