// Calls into a driver with a device bound to the calling thread, and remembers the handles that those calls
// acquired, so that a worker thread that is terminated leaves nothing behind.
#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "addon.h"
#include "background.h"
#include "word.h"

namespace gpu {
namespace {

constexpr size_t kParameters = 10;
// Each context has threads of its own, so that a device that hangs cannot take those of another.
constexpr unsigned kThreads = 8;

// Makes a device current on this thread. Other code in the process may change that, so it is never cached.
struct Binding {
  Word function;
  Word argument;

  int32_t Bind() const { return function ? ToStatus(Invoke(function, argument)) : 0; }
};

// The handles that have not been given back yet. It gives back those that are left when it is destroyed.
class OwnedHandles {
 public:
  using Entry = std::pair<Word, Word>;  // A function that releases, and the handle that it takes.

  // Without a `synchronize` function nothing is released: the process's own end does that.
  OwnedHandles(Binding binding, Word synchronize) : binding(binding), synchronize_(synchronize) {}

  ~OwnedHandles() {
    if (!synchronize_ || entries_.empty()) return;
    std::vector<std::pair<uint64_t, Entry>> newest_first;
    for (const auto& [entry, order] : entries_) newest_first.emplace_back(order, entry);
    std::sort(newest_first.rbegin(), newest_first.rend());
    GuardExit();
    ThreadPool(1).Run([binding = binding, synchronize = synchronize_, entries = std::move(newest_first)] {
      binding.Bind();
      Invoke(synchronize);
      for (const auto& [order, entry] : entries) Invoke(entry.first, entry.second);
    });
  }

  void Add(Entry entry) {
    std::lock_guard lock(mutex_);
    entries_[entry] = ++added_;
  }

  void Remove(Entry entry) {
    std::lock_guard lock(mutex_);
    entries_.erase(entry);
  }

  const Binding binding;

 private:
  const Word synchronize_;
  std::mutex mutex_;
  std::map<Entry, uint64_t> entries_;
  uint64_t added_ = 0;
};

// One call with its own copy of the arguments, and room for its outputs.
class Call {
 public:
  // Takes (function, words, outputs, release). The bits of `outputs` mark the words that the callee writes.
  // `release`, unless it is 0, is the function that gives back the first of them, or with none the result.
  explicit Call(const Napi::CallbackInfo& info)
      : function_(ToWord(info[0])), outputs_(ToWord(info[2])), release_(ToWord(info[3])) {
    auto words = info[1].As<Napi::Float64Array>();
    const size_t count = std::min(words.ElementLength(), kParameters);
    for (size_t i = 0; i < count; ++i) words_[i] = ToWord(words[i]);
  }

  // The call itself updates the handles, since JavaScript can be terminated between any two of its steps.
  void Run(OwnedHandles& owned) {
    status_ = owned.binding.Bind();
    if (status_ != 0) return;
    bound_ = true;
    owned.Remove({function_, words_[0]});
    auto w = words_;
    for (size_t i = 0; i < kParameters; ++i) {
      if (outputs_ >> i & 1) w[i] = ToWord(&words_[i]);
    }
    returned_ = Invoke(function_, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9]);
    status_ = ToStatus(returned_);
    const Word handle = outputs_ == 0 ? returned_ : status_ == 0 ? words_[0] : 0;
    if (release_ && handle) owned.Add({release_, handle});
  }

  // The status, whether the device was bound, the returned word, and then each word as the callee left it.
  static constexpr size_t kResults = kParameters + 3;
  Napi::Value WriteResult(Napi::Float64Array result) const {
    result[0] = status_;
    result[1] = bound_;
    result[2] = static_cast<double>(returned_);
    std::copy(words_.begin(), words_.end(), result.Data() + 3);
    return result;
  }

 private:
  Word function_;
  Word outputs_;
  Word release_;
  std::array<Word, kParameters> words_{};
  Word returned_ = 0;
  int32_t status_ = 0;
  bool bound_ = false;
};

class Context : public Napi::ObjectWrap<Context> {
 public:
  explicit Context(const Napi::CallbackInfo& info)
      : ObjectWrap(info),
        owned_(std::make_shared<OwnedHandles>(Binding{ToWord(info[0]), ToWord(info[1])}, ToWord(info[2]))) {
    GuardExit();
  }

  // Its fifth argument takes the result, since making an array costs more than most calls do.
  Napi::Value CallNow(const Napi::CallbackInfo& info) {
    Call call(info);
    call.Run(*owned_);
    return call.WriteResult(info[4].As<Napi::Float64Array>());
  }

  Napi::Value CallInBackground(const Napi::CallbackInfo& info) {
    auto call = std::make_shared<Call>(info);
    return RunInBackground(
        info.Env(), threads_, [call, owned = owned_] { call->Run(*owned); },
        [call](Napi::Env env) { return call->WriteResult(Napi::Float64Array::New(env, Call::kResults)); });
  }

  // Takes (function, handle, microseconds), and calls the function until it gives 0 or that time has passed.
  // From JavaScript each look would cost five times what it does here, and so see the end that much later.
  Napi::Value SucceedsWithin(const Napi::CallbackInfo& info) {
    const Word function = ToWord(info[0]), handle = ToWord(info[1]);
    const auto until = std::chrono::steady_clock::now() + std::chrono::microseconds(ToWord(info[2]));
    bool done = false;
    if (owned_->binding.Bind() == 0) {
      do done = ToStatus(Invoke(function, handle)) == 0;
      while (!done && std::chrono::steady_clock::now() < until);
    }
    return Napi::Boolean::New(info.Env(), done);
  }

  void Own(const Napi::CallbackInfo& info) { owned_->Add({ToWord(info[0]), ToWord(info[1])}); }
  void Disown(const Napi::CallbackInfo& info) { owned_->Remove({ToWord(info[0]), ToWord(info[1])}); }

 private:
  std::shared_ptr<OwnedHandles> owned_;
  ThreadPool threads_{kThreads};
};

}  // namespace

void ExportContext(Napi::Env env, Napi::Object exports) {
  exports["Context"] = Context::DefineClass(
      env, "Context",
      {Context::InstanceMethod<&Context::CallNow>("call"),
       Context::InstanceMethod<&Context::CallInBackground>("callAsync"),
       Context::InstanceMethod<&Context::SucceedsWithin>("succeedsWithin"),
       Context::InstanceMethod<&Context::Own>("own"), Context::InstanceMethod<&Context::Disown>("disown")});
}

}  // namespace gpu
