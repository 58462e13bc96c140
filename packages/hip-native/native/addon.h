// Each part of the addon adds its own exports. src/addon.ts describes them.
#pragma once

#include <napi.h>

namespace gpu {

void ExportProcess(Napi::Env env, Napi::Object exports);
void ExportContext(Napi::Env env, Napi::Object exports);
void ExportCopy(Napi::Env env, Napi::Object exports);
void ExportLaunch(Napi::Env env, Napi::Object exports);

}  // namespace gpu
