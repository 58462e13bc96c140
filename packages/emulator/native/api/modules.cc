// The calls on modules and their functions.
#include <cstring>

#include "api/runtime.h"

namespace emulator {
namespace {

struct FatBinaryWrapper {
  uint32_t magic, version;
  const void* bundle;
  const void* unused;
};

// By the numbers of hipFunction_attribute.
int function_attribute(const Kernel& kernel, int attribute) {
  // clang-format off
  switch (attribute) {
    case 0: return kernel.max_block_size();  // MAX_THREADS_PER_BLOCK
    case 1: return kernel.static_shared;     // SHARED_SIZE_BYTES
    case 2: case 3: return 0;                // CONST_SIZE_BYTES and LOCAL_SIZE_BYTES
    case 4: return kernel.registers;         // NUM_REGS
    case 8:                                  // MAX_DYNAMIC_SHARED_SIZE_BYTES
      return kSharedPerUnit - std::min<uint64_t>(kernel.static_shared, kSharedPerUnit);
    default: throw Status::kInvalidValue;
  }
  // clang-format on
}

}  // namespace

EXPORT Status hipModuleLoadDataEx(Handle* module, const void* image, unsigned, void*, void**) {
  return enter(__func__, [&](Runtime& state) {
    require(module && image);
    state.current().require_healthy();
    *module = state.modules.add({std::make_shared<Module>(image), state.current_device, {}});
  });
}

EXPORT Status hipModuleUnload(Handle module) {
  return enter(__func__, [&](Runtime& state) {
    const LoadedModule loaded =
        state.modules.take(module, module ? Status::kNotFound : Status::kInvalidHandle);
    for (const auto& [kernel, function] : loaded.functions) state.functions.drop(function);
    state.wait_for_device(loaded.device);
  });
}

EXPORT Status hipModuleGetFunction(Handle* function, Handle module, const char* name) {
  return enter(__func__, [&](Runtime& state) {
    require(function && name && *name);
    LoadedModule& loaded = state.modules.get(module);
    const Kernel* kernel = loaded.module->kernel(name);
    require(kernel, Status::kNotFound);
    Handle& handle = loaded.functions[kernel];
    if (!handle) handle = state.functions.add({loaded.module, kernel, loaded.device});
    *function = handle;
  });
}

EXPORT Status hipModuleGetGlobal(void** address, size_t* bytes, Handle module, const char* name) {
  return enter(__func__, [&](Runtime& state) {
    require(name && *name);
    const Global* global = state.modules.get(module).module->global(name);
    require(global, Status::kNotFound);
    if (address) *address = global->address;
    if (bytes) *bytes = global->size;
  });
}

// HIP reads a registered image only when it is first used, so a bad one shows as kernels that are not found.
EXPORT Handle __hipRegisterFatBinary(const void* data) {
  Handle image = nullptr;
  enter(__func__, [&](Runtime& state) {
    FatBinaryWrapper wrapper;
    require(data != nullptr);
    memcpy(&wrapper, data, sizeof wrapper);
    require(wrapper.magic == 0x48495046 && wrapper.version == 1);
    image = state.images.add({});
    state.images.get(image).module = std::make_shared<Module>(wrapper.bundle);
  });
  return image;
}

EXPORT void __hipRegisterFunction(Handle handle, Handle stub, const char*, const char* name, unsigned, void*,
                                  void*, void*, void*, int*) {
  enter(__func__, [&](Runtime& state) {
    RegisteredImage& image = state.images.get(handle);
    const Kernel* kernel = image.module && name ? image.module->kernel(name) : nullptr;
    if (kernel) image.stubs.push_back(state.stubs.add({image.module, kernel, state.current_device}, stub));
  });
}

EXPORT void __hipUnregisterFatBinary(Handle image) {
  enter(__func__, [&](Runtime& state) {
    for (Handle stub : state.images.take(image).stubs) state.stubs.drop(stub);
    for (const auto& context : state.contexts) state.wait_for_device(context->device.index);
  });
}

EXPORT Status hipFuncGetAttribute(int* value, int attribute, Handle function) {
  return enter(__func__, [&](Runtime& state) {
    out(value) = function_attribute(*state.functions.get(function).kernel, attribute);
  });
}

// As on AMD, the values are checked and change nothing.
EXPORT Status hipFuncSetAttribute(Handle function, int attribute, int value) {
  constexpr int kMaxDynamicShared = 8;
  constexpr int kCarveout = 9;
  return enter(__func__, [&](Runtime& state) {
    auto& known = state.stubs.has(function) ? state.stubs : state.functions;
    const Kernel& kernel = *known.get(function, Status::kInvalidDeviceFunction).kernel;
    if (attribute == kMaxDynamicShared) {
      require(value >= 0 && value <= function_attribute(kernel, kMaxDynamicShared));
    } else {
      require(attribute == kCarveout && value >= -1 && value <= 100);
    }
  });
}

EXPORT Status hipKernelGetParamInfo(Handle function, size_t index, size_t* offset, size_t* size) {
  return enter(__func__, [&](Runtime& state) {
    const auto& info = state.functions.get(function, Status::kInvalidValue).kernel->info;
    require(index < info.parameter_count);
    out(offset) = info.parameters[index].offset;
    if (size) *size = info.parameters[index].size;
  });
}

}  // namespace emulator
