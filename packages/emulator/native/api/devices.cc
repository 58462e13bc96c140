// The calls that describe the runtime and its devices.
#include <cstdio>
#include <cstring>

#include "api/runtime.h"
#include "settings.h"

namespace emulator {
namespace {

constexpr int kHipVersion = 70200000;  // 7.2.0

int physical_number(Runtime& state, int device) {
  return settings().visible_devices[state.context(device).device.index];
}

// By the numbers of hipDeviceAttribute_t.
int device_attribute(int attribute, int device) {
  const bool managed = !broken(Fault::kNoManagedMemory, device);
  // clang-format off
  switch (attribute) {
    case 3: return 1;                                     // CanMapHostMemory
    case 9: return managed;                               // ConcurrentManagedAccess
    case 10: return !broken(Fault::kNoCooperativeLaunch, device);  // CooperativeLaunch
    case 13: return managed;                              // DirectManagedMemAccessFromHost
    case 16: return 0;                                    // Integrated
    case 24: return managed;                              // ManagedMemory
    case 25: return kBlocksPerUnit;                       // MaxBlocksPerMultiProcessor
    case 26: case 27: case 28: return kThreadsPerBlock;   // MaxBlockDimX, Y and Z
    case 29: return INT32_MAX;                            // MaxGridDimX
    case 30: case 31: return UINT16_MAX;                  // MaxGridDimY and Z
    case 56: return kThreadsPerBlock;                     // MaxThreadsPerBlock
    case 57: return kThreadsPerUnit;                      // MaxThreadsPerMultiProcessor
    case 63: return model().units();                      // MultiprocessorCount
    case 65: return managed && settings().xnack;          // PageableMemoryAccess
    case 66: return 0;                                    // PageableMemoryAccessUsesHostPageTables
    case 71: case 72: return kRegistersPerUnit;           // MaxRegistersPerBlock and PerMultiprocessor
    case 74: case 10002: return kSharedPerUnit;           // MaxSharedMemoryPerBlock and PerMultiprocessor
    case 87: return kWaveSize;                            // WarpSize
    case 10017: return 1000000;                           // WallClockRate, in kHz
    case 10018: return model().dies;                      // NumberOfXccs
    default: throw Status::kInvalidValue;
  }
  // clang-format on
}

// The fields of hipDeviceProp_tR0600 that no attribute gives.
struct Properties {
  char name[256];
  char unset_before_cluster_launch[516];
  int cluster_launch;
  char unset_before_arch[384];
  char arch[256];
  char unset_after_arch[56];
};
static_assert(offsetof(Properties, cluster_launch) == 772 && offsetof(Properties, arch) == 1160 &&
              sizeof(Properties) == 1472);

}  // namespace

// A library with this symbol is the emulator.
EXPORT int gpuEmulatorVersion() { return __emulator::kAbiVersion; }

EXPORT Status hipInit(unsigned flags) {
  return enter(__func__, [&](Runtime&) { require(flags == 0); });
}

EXPORT Status hipDriverGetVersion(int* version) {
  return enter(__func__, [&](Runtime&) { out(version) = kHipVersion; });
}

EXPORT Status hipRuntimeGetVersion(int* version) {
  return enter(__func__, [&](Runtime&) { out(version) = kHipVersion; });
}

EXPORT Status hipDrvGetErrorName(Status status, const char** name) {
  if (!name) return Status::kInvalidValue;
  switch (status) {
#define X(id, number, text) \
  case Status::id:          \
    *name = text;           \
    return Status::kSuccess;
    EMULATOR_STATUSES(X)
#undef X
  }
  return Status::kInvalidValue;
}

EXPORT Status hipGetDeviceCount(int* count) {
  if (count) *count = 0;
  return enter(__func__, [&](Runtime& state) { out(count) = state.contexts.size(); });
}

EXPORT Status hipDeviceGet(int* device, int ordinal) {
  return enter(__func__, [&](Runtime& state) { out(device) = state.context(ordinal).device.index; });
}

EXPORT Status hipDeviceGetName(char* name, int length, int device) {
  return enter(__func__, [&](Runtime& state) {
    state.context(device);
    require(name && length > 0);
    snprintf(name, length, "%s", model().device_name.c_str());
  });
}

EXPORT Status hipDeviceGetUuid(char* uuid, int device) {
  return enter(__func__, [&](Runtime& state) {
    memcpy(&out(uuid), uuid_of(physical_number(state, device)).data(), 16);
  });
}

EXPORT Status hipDeviceGetPCIBusId(char* id, int length, int device) {
  return enter(__func__, [&](Runtime& state) {
    require(id && length > 0);
    require(snprintf(id, length, "ffff:%02x:00.0", physical_number(state, device)) < length);
  });
}

EXPORT Status hipDeviceTotalMem(size_t* bytes, int device) {
  return enter(__func__, [&](Runtime& state) {
    state.context(device);
    out(bytes) = settings().memory_bytes;
  });
}

EXPORT Status hipDeviceGetAttribute(int* value, int attribute, int device) {
  return enter(__func__, [&](Runtime& state) {
    state.context(device);
    out(value) = device_attribute(attribute, device);
  });
}

EXPORT Status hipGetDevicePropertiesR0600(char* into, int device) {
  return enter(__func__, [&](Runtime& state) {
    state.context(device);
    Properties properties{};
    strcpy(properties.name, model().device_name.c_str());
    strcpy(properties.arch, settings().xnack ? "emu1:xnack+" : "emu1:xnack-");
    properties.cluster_launch = !broken(Fault::kNoClusters, device);
    memcpy(&out(into), &properties, sizeof properties);
  });
}

EXPORT Status hipSetDevice(int device) {
  return enter(__func__, [&](Runtime& state) { state.current_device = state.context(device).device.index; });
}

EXPORT Status hipDeviceSynchronize() {
  return enter(__func__, [&](Runtime& state) {
    state.wait_for_device(state.current_device);
    state.current().require_healthy();
  });
}

}  // namespace emulator
