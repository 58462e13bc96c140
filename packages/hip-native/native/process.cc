// What JavaScript cannot reach of its own process: shared libraries, the C heap and the real environment.
#include <dlfcn.h>
#include <signal.h>
#include <sys/prctl.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <string>

#include "addon.h"
#include "word.h"

namespace gpu {
namespace {

using Info = const Napi::CallbackInfo&;

// A library is never closed: drivers keep threads and exit handlers of their own.
Napi::Value Open(Info info) {
  void* library = dlopen(info[0].As<Napi::String>().Utf8Value().c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library) throw Napi::Error::New(info.Env(), dlerror());
  return ToNumber(info.Env(), library);
}

Napi::Value Symbol(Info info) {
  return ToNumber(info.Env(), dlsym(ToPointer(info[0]), info[1].As<Napi::String>().Utf8Value().c_str()));
}

Napi::Value FileOf(Info info) {
  Dl_info found{};
  return Napi::String::New(info.Env(), dladdr(ToPointer(info[0]), &found) ? found.dli_fname : "");
}

Napi::Value ReadString(Info info) {
  const char* text = ToPointer<char>(info[0]);
  return Napi::String::New(info.Env(), text ? text : "");
}

Napi::Value Allocate(Info info) { return ToNumber(info.Env(), std::calloc(ToWord(info[0]), 1)); }

Word Free(Word block) {
  std::free(reinterpret_cast<void*>(block));
  return 0;
}

Napi::Value View(Info info) {
  return Napi::ArrayBuffer::New(info.Env(), ToPointer(info[0]), ToWord(info[1]));
}

void Detach(Info info) { info[0].As<Napi::ArrayBuffer>().Detach(); }

Napi::Value AddressOf(Info info) {
  auto array = info[0].As<Napi::TypedArray>();
  return ToNumber(info.Env(), static_cast<char*>(array.ArrayBuffer().Data()) + array.ByteOffset());
}

// Once seen, the ban stays: neither a change to process.env nor a worker's own copy of it lifts it.
bool ManagedIsForbidden() {
  static std::atomic<bool> forbidden{false};
  const char* value = std::getenv("GPU_SDK_FORBID_MANAGED");
  if (value && *value && std::strcmp(value, "0") != 0) forbidden = true;
  return forbidden;
}

Napi::Value ForbidsManaged(Info info) { return Napi::Boolean::New(info.Env(), ManagedIsForbidden()); }

void EndWithParent(Info) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

}  // namespace

void ExportProcess(Napi::Env env, Napi::Object exports) {
  ManagedIsForbidden();
  exports["open"] = Napi::Function::New(env, Open);
  exports["symbol"] = Napi::Function::New(env, Symbol);
  exports["fileOf"] = Napi::Function::New(env, FileOf);
  exports["readString"] = Napi::Function::New(env, ReadString);
  exports["allocate"] = Napi::Function::New(env, Allocate);
  exports["freeFunction"] = ToNumber(env, reinterpret_cast<void*>(Free));
  exports["view"] = Napi::Function::New(env, View);
  exports["detach"] = Napi::Function::New(env, Detach);
  exports["addressOf"] = Napi::Function::New(env, AddressOf);
  exports["endWithParent"] = Napi::Function::New(env, EndWithParent);
  exports["forbidsManaged"] = Napi::Function::New(env, ForbidsManaged);
}

}  // namespace gpu
