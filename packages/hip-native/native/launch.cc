// The launch path. JavaScript writes a launch into a frame that was registered beforehand and then calls a
// function with no arguments, which costs a fifth of passing the same numbers through N-API.
#include <cstddef>

#include "addon.h"
#include "word.h"

namespace gpu {
namespace {

enum Entry : uint32_t { kOrdinary, kCooperative, kExtended };

// src/launch-frame.ts writes this. Its first 56 bytes are the vendors' launch configuration.
struct Frame {
  uint32_t grid[3];
  uint32_t block[3];
  uint32_t shared;
  Word stream;
  Word attributes;
  uint32_t attribute_count;
  Entry entry;
  Word entries[3];
  Word bind;
  Word bind_argument;
  Word kernel;
  Word parameters;
  Word bind_lazily;
};
static_assert(offsetof(Frame, entry) == 52 && offsetof(Frame, bind) == 80 && sizeof(Frame) == 120);

int32_t Submit(const Frame& f) {
  if (f.entry == kExtended) {
    return ToStatus(Invoke(f.entries[kExtended], ToWord(&f), f.kernel, f.parameters, Word{0}));
  }
  return ToStatus(Invoke(f.entries[f.entry], f.kernel, f.grid[0], f.grid[1], f.grid[2], f.block[0],
                         f.block[1], f.block[2], f.shared, f.stream, f.parameters, Word{0}));
}

// CUDA's functions and streams belong to one context, so under any other a launch either goes to the right
// one or is refused with no effect. There it is enough to bind after a refusal.
int32_t Launch(const Frame& f) {
  if (f.bind_lazily && Submit(f) == 0) return 0;
  const int32_t status = ToStatus(Invoke(f.bind, f.bind_argument));
  return status != 0 ? status : Submit(f);
}

// Returns undefined for success, which saves making a number.
napi_value LaunchFrame(napi_env env, napi_callback_info info) {
  void* frame = nullptr;
  napi_value failure = nullptr;
  if (napi_get_cb_info(env, info, nullptr, nullptr, nullptr, &frame) != napi_ok) return nullptr;
  if (const int32_t status = Launch(*static_cast<Frame*>(frame))) napi_create_int32(env, status, &failure);
  return failure;
}

Napi::Value Launcher(const Napi::CallbackInfo& info) {
  napi_value launcher;
  NAPI_THROW_IF_FAILED(info.Env(),
                       napi_create_function(info.Env(), "launch", NAPI_AUTO_LENGTH, LaunchFrame,
                                            ToPointer(info[0]), &launcher),
                       {});
  return {info.Env(), launcher};
}

}  // namespace

void ExportLaunch(Napi::Env env, Napi::Object exports) {
  exports["launcher"] = Napi::Function::New(env, Launcher);
}

}  // namespace gpu
