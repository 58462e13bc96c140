#include "calls.h"

namespace inject {
namespace {

struct Rule {
  // A name, or with a star at its end the start of names.
  std::string_view pattern;
  Role role;
  size_t function_at = 0;
};

// The first that matches counts.
constexpr Rule rules[] = {
    {"cuDriverGetVersion", Role::heartbeat},
    {"cuLaunchKernel", Role::launch},
    {"cuLaunchKernelEx", Role::launch_ex},
    {"cuLaunchCooperativeKernel", Role::launch_cooperative},
    {"cuLaunchHostFunc", Role::harmless},
    {"cuLaunch*", Role::launch_unknown},
    {"cuGraphLaunch", Role::launch_graph},

    {"cuFuncSet*", Role::asks_about_function, 0},
    {"cuFuncGetAttribute", Role::asks_about_function, 2},
    {"cuFuncGetParamInfo", Role::asks_about_function, 0},
    {"cuKernelGetParamInfo", Role::asks_about_function, 0},
    {"cuKernelSetAttribute", Role::asks_about_function, 1},
    {"cuKernelSetCacheConfig", Role::asks_about_function, 0},
    {"cuKernelGetAttribute", Role::asks_about_function, 2},
    {"cuKernelGetFunction", Role::asks_about_function, 1},
    {"cuOccupancyMaxPotentialBlockSize*", Role::asks_about_function, 2},
    {"cuOccupancy*", Role::asks_about_function, 1},

    {"cuCtxSynchronize", Role::waits_for_context},
    {"cuStreamSynchronize", Role::waits_for_work},
    {"cuEventSynchronize", Role::waits_for_work},
    {"cuMemcpyDtoH", Role::waits_for_work},
    {"cuEventRecord*", Role::records_event},
    {"cuStreamDestroy", Role::destroys_stream},
    {"cuStreamBeginCapture*", Role::begins_capture},
    {"cuStreamEndCapture", Role::ends_capture},
    {"cuGraphInstantiate*", Role::instantiates_graph},
    {"cuGraphExecUpdate", Role::updates_graph},
    {"cuGraphExecDestroy", Role::destroys_executable},
    {"cuModuleUnload", Role::unloads_code},
    {"cuLibraryUnload", Role::unloads_code},
    {"cuCtxDestroy", Role::may_end_context},
    {"cuCtxDetach", Role::may_end_context},
    {"cuGreenCtxDestroy", Role::may_end_context},
    {"cuDevicePrimaryCtxRelease", Role::may_end_context},
    {"cuDevicePrimaryCtxReset", Role::may_end_context},
    {"cuCtxSetCurrent", Role::sets_context},
    {"cuCtxPushCurrent", Role::sets_context},

    // NCCL makes these to connect two GPUs, while a kernel may be waiting for that connection.
    {"cuMemCreate", Role::harmless},
    {"cuMemAddressReserve", Role::harmless},
    {"cuMemMap", Role::harmless},
    {"cuMemSetAccess", Role::harmless},
    {"cuMemExportToShareableHandle", Role::harmless},
    {"cuMemImportFromShareableHandle", Role::harmless},
    {"cuMemRetainAllocationHandle", Role::harmless},
    {"cuIpcGetMemHandle", Role::harmless},
    {"cuIpcOpenMemHandle", Role::harmless},

    {"cuStream*", Role::harmless},
    {"cuEvent*", Role::harmless},
    {"cuMemcpy*", Role::harmless},
    {"cuMemset*", Role::harmless},
    {"cuMemAlloc*", Role::harmless},
    {"cuMemHostAlloc", Role::harmless},
    {"cuMemFreeAsync", Role::harmless},
    {"cuMemGet*", Role::harmless},
    {"cuMemHostGet*", Role::harmless},
    {"cuMemPoolGet*", Role::harmless},
    {"cuMemPrefetch*", Role::harmless},
    {"cuPointerGet*", Role::harmless},
    {"cuTensorMap*", Role::harmless},
    {"cuInit", Role::harmless},
    {"cuGet*", Role::harmless},
    {"cuDeviceGet*", Role::harmless},
    {"cuDeviceCanAccessPeer", Role::harmless},
    {"cuDeviceTotalMem", Role::harmless},
    {"cuDevicePrimaryCtxGetState", Role::harmless},
    {"cuDevicePrimaryCtxRetain", Role::harmless},
    {"cuCtxGet*", Role::harmless},
    {"cuCtxPopCurrent", Role::harmless},
    {"cuThreadExchangeStreamCaptureMode", Role::harmless},
    {"cuFuncGetName", Role::harmless},
    {"cuKernelGetName", Role::harmless},
    {"cuModuleGetLoadingMode", Role::harmless},
    {"cuGraphGet*", Role::harmless},
    {"cuGraphNodeGet*", Role::harmless},
};

constexpr bool matches(std::string_view pattern, std::string_view name) {
  if (pattern.back() != '*') return name == pattern;
  pattern.remove_suffix(1);
  return name.substr(0, pattern.size()) == pattern;
}

constexpr Rule rule_for(std::string_view name) {
  for (const Rule& rule : rules) {
    if (matches(rule.pattern, name.substr(0, name.find('_')))) return rule;
  }
  return {"*", Role::waits};
}

}  // namespace

Call classify(std::string_view name) {
  const Rule rule = rule_for(name);
  return {rule.role, rule.function_at, name.find("_ptsz") != name.npos, matches("cuDevicePrimaryCtx*", name)};
}

}  // namespace inject
