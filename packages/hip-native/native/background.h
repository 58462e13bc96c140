// Runs a driver call off the event loop, and gives its result to a promise.
#pragma once

#include <napi.h>

#include <functional>

#include "thread_pool.h"

namespace gpu {

// Runs `work` on one of `threads`, and resolves to what `result` then gives on the caller's thread.
// `work` must touch no JavaScript memory, since its worker thread may be terminated meanwhile.
// It does not keep the event loop alive: the timer of whoever waits for it does, until that gives up.
Napi::Promise RunInBackground(Napi::Env env, ThreadPool& threads, std::function<void()> work,
                              std::function<Napi::Value(Napi::Env)> result);

}  // namespace gpu
