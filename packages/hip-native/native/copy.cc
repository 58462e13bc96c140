// Copies between JavaScript's memory and pinned memory. One core moves a fraction of what a GPU's link does.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>
#include <memory>
#include <thread>

#include "addon.h"
#include "thread_pool.h"
#include "word.h"

namespace gpu {
namespace {

constexpr size_t kSliceBytes = 256 << 10;
constexpr unsigned kMostHelpers = 7;
// Waking a thread can take as long as its share of a piece, so helpers stay awake from one piece to the next.
constexpr std::chrono::microseconds kAwake{300};

// Each thread takes the next slice until none is left. So a helper that comes late delays nobody, and touches
// neither side, which may be gone by then.
struct SharedCopy {
  SharedCopy(uint8_t* to, const uint8_t* from, size_t bytes) : to(to), from(from), bytes(bytes) {}

  void Help() {
    for (size_t at; (at = taken.fetch_add(kSliceBytes)) < bytes;) {
      const size_t length = std::min(kSliceBytes, bytes - at);
      std::memcpy(to + at, from + at, length);
      done += length;
    }
  }

  uint8_t* const to;
  const uint8_t* const from;
  const size_t bytes;
  std::atomic<size_t> taken{0};
  std::atomic<size_t> done{0};
};

// Takes (to, from, threads). It returns when all is copied, since only until then is that memory sure to
// stay.
void Copy(const Napi::CallbackInfo& info) {
  auto to = info[0].As<Napi::Uint8Array>(), from = info[1].As<Napi::Uint8Array>();
  const size_t bytes = std::min(to.ByteLength(), from.ByteLength());
  const auto [low, high] = std::minmax({ToWord(to.Data()), ToWord(from.Data())});
  if (bytes == 0) return;
  if (high - low < bytes) return void(std::memmove(to.Data(), from.Data(), bytes));

  // It is never destroyed, since a worker thread may be copying while the process exits.
  static auto* const helpers = new ThreadPool(kMostHelpers, kAwake);
  const auto copy = std::make_shared<SharedCopy>(to.Data(), from.Data(), bytes);
  const Word threads = std::min<Word>(ToWord(info[2]), kMostHelpers + 1);
  for (Word helper = 1; helper < threads; ++helper) helpers->Run([copy] { copy->Help(); });
  copy->Help();
  while (copy->done < bytes) std::this_thread::yield();
}

}  // namespace

void ExportCopy(Napi::Env env, Napi::Object exports) { exports["copy"] = Napi::Function::New(env, Copy); }

}  // namespace gpu
