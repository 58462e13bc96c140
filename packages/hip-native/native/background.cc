#include "background.h"

#include <memory>
#include <mutex>

namespace gpu {
namespace {

// Node frees a thread-safe function when its environment ends, whoever still holds it.
struct Reply {
  std::mutex mutex;
  napi_threadsafe_function channel = nullptr;
  napi_deferred deferred = nullptr;
  std::function<Napi::Value(Napi::Env)> result;

  void Send() {
    std::lock_guard lock(mutex);
    if (channel && napi_call_threadsafe_function(channel, nullptr, napi_tsfn_nonblocking) == napi_ok) {
      napi_release_threadsafe_function(channel, napi_tsfn_release);
    }
  }
};

void Deliver(napi_env env, napi_value, void* context, void*) {
  if (!env) return;
  auto& reply = *static_cast<Reply*>(context);
  try {
    napi_resolve_deferred(env, reply.deferred, reply.result(env));
  } catch (const Napi::Error&) {
    // Making a value fails only in a worker that is being terminated, where nobody waits for it.
  }
}

void Close(napi_env, void* data, void*) {
  std::unique_ptr<std::shared_ptr<Reply>> owner(static_cast<std::shared_ptr<Reply>*>(data));
  std::lock_guard lock((*owner)->mutex);
  (*owner)->channel = nullptr;
}

}  // namespace

Napi::Promise RunInBackground(Napi::Env env, ThreadPool& threads, std::function<void()> work,
                              std::function<Napi::Value(Napi::Env)> result) {
  auto reply = std::make_shared<Reply>();
  reply->result = std::move(result);
  napi_value promise;
  NAPI_THROW_IF_FAILED(env, napi_create_promise(env, &reply->deferred, &promise), {});
  auto owner = std::make_unique<std::shared_ptr<Reply>>(reply);
  NAPI_THROW_IF_FAILED(
      env,
      napi_create_threadsafe_function(env, nullptr, nullptr, Napi::String::New(env, "gpu"), 0, 1, owner.get(),
                                      Close, reply.get(), Deliver, &reply->channel),
      {});
  owner.release();
  napi_unref_threadsafe_function(env, reply->channel);
  const bool started = threads.Run([reply, work = std::move(work)] {
    work();
    reply->Send();
  });
  if (!started) {
    napi_release_threadsafe_function(reply->channel, napi_tsfn_release);
    napi_reject_deferred(env, reply->deferred, Napi::Error::New(env, "no thread could be started").Value());
  }
  return {env, promise};
}

}  // namespace gpu
