// An NVML that is written against NVIDIA's own header, and answers as a healthy H100 unless the environment
// says otherwise. MOCK_NVML_<name> sets a value, and MOCK_NVML_<function> or MOCK_NVML_all gives a status to
// fail with.
#include <nvml.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <string>

namespace {

const nvmlDevice_t kGpu = reinterpret_cast<nvmlDevice_t>(0x7f0000001000);
const nvmlDevice_t kSlice = reinterpret_cast<nvmlDevice_t>(0x7f0000002000);

long long value(const std::string& name, long long usual = 0) {
  const char* text = getenv(("MOCK_NVML_" + name).c_str());
  return text ? strtoll(text, nullptr, 0) : usual;
}

nvmlReturn_t list(int length, unsigned* count, nvmlProcessInfo_t* items) {
  for (int at = 0; at < length; at++) items[at] = {unsigned(value("firstPid", 4000000) + at), 1 << 30, 0, 0};
  *count = length;
  return NVML_SUCCESS;
}

}  // namespace

#define ANSWER(...)                                                               \
  {                                                                               \
    if (device != kGpu && device != kSlice) return NVML_ERROR_INVALID_ARGUMENT;   \
    if (auto status = value(__func__, value("all"))) return nvmlReturn_t(status); \
    __VA_ARGS__;                                                                  \
    return NVML_SUCCESS;                                                          \
  }
#define GET(name, ...) nvmlReturn_t nvmlDeviceGet##name(nvmlDevice_t device, __VA_ARGS__)

nvmlReturn_t nvmlInit_v2() { return nvmlReturn_t(value(__func__)); }

nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char* address, nvmlDevice_t* device) {
  *device = kGpu;
  return strcmp(address, "0000:C3:00.0") ? NVML_ERROR_NOT_FOUND : nvmlReturn_t(value(__func__));
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* uuid, nvmlDevice_t* device) {
  *device = kSlice;
  return strncmp(uuid, "MIG-", 4) ? NVML_ERROR_NOT_FOUND : NVML_SUCCESS;
}

// clang-format off
GET(Serial, char* text, unsigned size) ANSWER(snprintf(text, size, "%lld", value("serial", 1650123456789)))
GET(VbiosVersion, char* text, unsigned size) ANSWER(snprintf(text, size, "96.00.99.00.0D"))
GET(TotalEccErrors, nvmlMemoryErrorType_t type, nvmlEccCounterType_t counter, unsigned long long* count)
  ANSWER(*count = value(type == NVML_MEMORY_ERROR_TYPE_CORRECTED ? "corrected" : counter == NVML_VOLATILE_ECC ? "uncorrected" : "lifetime"))
GET(RemappedRows, unsigned* corrected, unsigned* uncorrected, unsigned* pending, unsigned* failed)
  ANSWER(*corrected = 0; *uncorrected = value("rows"); *pending = value("rowPending"); *failed = value("rowFailed"))
GET(RetiredPages, nvmlPageRetirementCause_t, unsigned* count, unsigned long long*)
  ANSWER(if (value("pages", -1) < 0) return NVML_ERROR_NOT_SUPPORTED; *count = value("pages"))
GET(RetiredPagesPendingStatus, nvmlEnableState_t* pending) ANSWER(*pending = nvmlEnableState_t(value("pagePending")))
GET(SramEccErrorStatus, nvmlEccSramErrorStatus_t* sram)
  ANSWER(if (sram->version != nvmlEccSramErrorStatus_v1) return NVML_ERROR_ARGUMENT_VERSION_MISMATCH; sram->bThresholdExceeded = value("sram"))
#ifndef OLD_DRIVER
GET(RepairStatus, nvmlRepairStatus_t* repair)
  ANSWER(if (repair->version != nvmlRepairStatus_v1) return NVML_ERROR_ARGUMENT_VERSION_MISMATCH; repair->bTpcRepairPending = value("repair"))
#endif
GET(FieldValues, int, nvmlFieldValue_t* field) ANSWER(
  field->valueType = NVML_VALUE_TYPE_UNSIGNED_INT;
  field->value.ullVal = ~0ull;
  field->value.uiVal = field->fieldId == NVML_FI_DEV_POWER_INSTANT ? 697500 : value("recovery");
  field->nvmlReturn = nvmlReturn_t(value("fieldStatus")))
GET(CurrPcieLinkWidth, unsigned* width) ANSWER(*width = value("width", 16))
GET(MaxPcieLinkWidth, unsigned* width) ANSWER(*width = 16)
GET(MaxPcieLinkGeneration, unsigned* generation) ANSWER(*generation = 5)
GET(PcieReplayCounter, unsigned* count) ANSWER(*count = value("replays"))
GET(PerformanceState, nvmlPstates_t* state) ANSWER(*state = nvmlPstates_t(value("state")))
GET(NvLinkState, unsigned link, nvmlEnableState_t* up) ANSWER(*up = nvmlEnableState_t(link < value("nvlinks", 18)))
GET(ComputeRunningProcesses_v3, unsigned* count, nvmlProcessInfo_t* items) ANSWER(list(device == kGpu ? value("processes") : 0, count, items))
GET(GraphicsRunningProcesses_v3, unsigned* count, nvmlProcessInfo_t* items) ANSWER(list(value("displays"), count, items))
GET(MemoryInfo_v2, nvmlMemory_v2_t* memory) ANSWER(
  if (memory->version != nvmlMemory_v2) return NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
  memory->total = 80ull << 30;
  memory->reserved = 600 << 20;
  memory->used = device == kGpu ? value("used") : 0;
  memory->free = memory->total - memory->reserved - memory->used)
GET(ClockInfo, nvmlClockType_t type, unsigned* mhz) ANSWER(*mhz = type == NVML_CLOCK_SM ? 1980 : type == NVML_CLOCK_MEM ? 2619 : 1)
GET(PowerUsage, unsigned* milliwatts) ANSWER(*milliwatts = 350000)
GET(EnforcedPowerLimit, unsigned* milliwatts) ANSWER(*milliwatts = 700000)
GET(Temperature, nvmlTemperatureSensors_t, unsigned* celsius) ANSWER(*celsius = value("temperature", 41))
GET(CurrentClocksEventReasons, unsigned long long* reasons) ANSWER(*reasons = value("reasons", nvmlClocksEventReasonGpuIdle))
