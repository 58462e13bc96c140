#include "addon.h"

static Napi::Object Init(Napi::Env env, Napi::Object exports) {
  gpu::ExportProcess(env, exports);
  gpu::ExportContext(env, exports);
  gpu::ExportCopy(env, exports);
  gpu::ExportLaunch(env, exports);
  return exports;
}

NODE_API_MODULE(gpu, Init)
