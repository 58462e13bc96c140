// The calls that copy and fill memory, and that let one device reach the memory of another.
#include <cstring>

#include "api/runtime.h"
#include "memory/corruption.h"
#include "schedule/transfer.h"

namespace emulator {
namespace {

// Keeps the memory of a transfer alive until it is done.
using Owner = std::shared_ptr<const void>;

Owner device_range(Runtime& state, const void* start, size_t bytes) {
  if (auto allocation = state.allocation_at(start, bytes)) return allocation;
  for (const auto& [handle, loaded] : state.modules.all()) {
    if (loaded.module->holds_data(start, bytes)) return loaded.module;
  }
  throw Status::kInvalidValue;
}

// Null for pageable memory.
Owner host_range(Runtime& state, const void* start, size_t bytes) {
  require(start != nullptr);
  return state.allocation_at(start) ? device_range(state, start, bytes) : nullptr;
}

// The source of a copy on the device's side.
struct Source {
  Source(Runtime& state, const char* start, size_t bytes)
      : start(start),
        owner(device_range(state, start, bytes)),
        allocation(state.allocation_at(start).get()) {}

  const char* read() const {
    if (allocation) allocation->restore_stuck_bit();
    return start;
  }

  const char* start;
  Owner owner;
  const Allocation* allocation;  // Null for a module's variable.
};

bool linked(int device, int peer) { return device != peer && !link_broken(Fault::kNoLink, device, peer); }

// Without peer access the bytes cross the host's link twice.
Nanoseconds peer_copy_time(const Context& from, const Context& to, size_t bytes) {
  const int source = from.device.index, target = to.device.index;
  if (!from.enabled_peers.count(target) && !to.enabled_peers.count(source))
    return 2 * bytes / kLinkBytesPerNanosecond;
  return (link_broken(Fault::kSlowLink, source, target) ? 4 : 1) * bytes / kPeerBytesPerNanosecond;
}

}  // namespace

// Pageable memory is read before the call returns, so the caller may reuse it.
EXPORT Status hipMemcpyHtoDAsync(char* to, const char* from, size_t bytes, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    if (bytes == 0) return;
    const Owner target = device_range(state, to, bytes);
    Owner source = host_range(state, from, bytes);
    if (!source) {
      const auto staged = std::make_shared<std::vector<char>>(from, from + bytes);
      from = staged->data();
      source = staged;
    }
    const auto copy = [to, from, bytes, target, source] { memmove(to, from, bytes); };
    state.context_of(*state.stream(stream)).need_copy_queue(kToDevice, bytes);
    state.submit(stream, std::make_unique<Transfer>(kToDevice, bytes, copy));
  });
}

// Into pageable memory the call returns only when the copy is done, as it does on hardware.
EXPORT Status hipMemcpyDtoHAsync(char* to, const char* from, size_t bytes, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    if (bytes == 0) return;
    const Source source(state, from, bytes);
    const Owner target = host_range(state, to, bytes);
    const int device = state.stream(stream)->device->index;
    const auto copy = [device, to, bytes, target, source] { copy_to_host(device, to, source.read(), bytes); };
    state.context_of(*state.stream(stream)).need_copy_queue(kToHost, bytes);
    const Point done = state.submit(stream, std::make_unique<Transfer>(kToHost, bytes, copy));
    if (target) return;
    state.wait({done});
    state.context_of(*done.stream).require_healthy();
  });
}

EXPORT Status hipMemcpyDtoDAsync(char* to, const char* from, size_t bytes, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    if (bytes == 0) return;
    const auto copy = [=, target = device_range(state, to, bytes), source = Source(state, from, bytes)] {
      memmove(to, source.read(), bytes);
    };
    state.submit(stream, std::make_unique<Transfer>(kWithinDevice, bytes, copy));
  });
}

EXPORT Status hipDeviceCanAccessPeer(int* can, int device, int peer) {
  return enter(__func__, [&](Runtime& state) {
    out(can) = linked(state.context(device).device.index, state.context(peer).device.index);
  });
}

EXPORT Status hipExtGetLinkTypeAndHopCount(int device, int peer, uint32_t* type, uint32_t* hops) {
  return enter(__func__, [&](Runtime& state) {
    // Of hsa_amd_link_info_type_t.
    constexpr uint32_t kPcie = 2, kXgmi = 4;
    require(state.context(device).device.index != state.context(peer).device.index);
    out(type) = linked(device, peer) ? kXgmi : kPcie;
    out(hops) = linked(device, peer) ? 1 : 2;
  });
}

EXPORT Status hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return enter(__func__, [&](Runtime& state) {
    require(flags == 0);
    require(linked(state.current_device, state.context(peer).device.index), Status::kInvalidDevice);
    require(state.current().enabled_peers.insert(peer).second, Status::kPeerAlreadyEnabled);
  });
}

EXPORT Status hipDeviceDisablePeerAccess(int peer) {
  return enter(__func__, [&](Runtime& state) {
    require(state.current().enabled_peers.erase(state.context(peer).device.index), Status::kPeerNotEnabled);
  });
}

EXPORT Status hipMemcpyPeerAsync(char* to, int to_device, const char* from, int from_device, size_t bytes,
                                 Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    Context& sender = state.context(from_device);
    const Nanoseconds time = peer_copy_time(sender, state.context(to_device), bytes);
    if (bytes == 0) return;
    const auto copy = [=, target = device_range(state, to, bytes), source = Source(state, from, bytes)] {
      memmove(to, source.read(), bytes);
      if (link_broken(Fault::kCorruptLink, from_device, to_device)) to[bytes / 2] ^= 1;
    };
    state.submit(stream, from_device == to_device
                             ? std::make_unique<Transfer>(kWithinDevice, bytes, copy)
                             : std::make_unique<Transfer>(sender.device, to_device, time, copy));
  });
}

EXPORT Status hipMemsetD32Async(char* to, uint32_t value, size_t count, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    if (count == 0) return;
    require(count <= SIZE_MAX / sizeof value);
    const size_t bytes = count * sizeof value;
    const auto fill = [=, target = device_range(state, to, bytes)] {
      memcpy(to, &value, sizeof value);
      for (size_t done = sizeof value; done < bytes;) {
        const size_t more = std::min({done, bytes - done, size_t{16} << 10});
        memcpy(to + done, to, more);
        done += more;
      }
    };
    state.submit(stream, std::make_unique<Transfer>(kWithinDevice, bytes, fill));
  });
}

}  // namespace emulator
