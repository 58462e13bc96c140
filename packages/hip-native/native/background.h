// Runs driver calls off the event loop. Each gets a thread of its own: one that hangs in libuv's pool would
// starve file I/O and keep the process from exiting.
#pragma once

#include <napi.h>

#include <functional>

namespace gpu {

// Runs `work` on a new thread. Returns false if no thread could be started, or the process is exiting.
bool RunDetached(std::function<void()> work);

// Runs `work` on a new thread, and resolves to what `result` then gives on the caller's thread.
// `work` must touch no JavaScript memory, since its worker thread may be terminated meanwhile.
// It does not keep the event loop alive: the timer of whoever waits for it does, until that gives up.
Napi::Promise RunInBackground(Napi::Env env, std::function<void()> work,
                              std::function<Napi::Value(Napi::Env)> result);

// Keeps the exit handlers registered so far, a driver's among them, from running under a call in flight.
void GuardExit();

}  // namespace gpu
