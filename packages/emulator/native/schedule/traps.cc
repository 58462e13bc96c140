#include "schedule/traps.h"

#include <pthread.h>
#include <signal.h>

#include <cerrno>

#include "schedule/fiber.h"

namespace emulator {
namespace {

constexpr int kTrapSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};

struct sigaction earlier_actions[NSIG];
pthread_t kernel_thread;

void pass_on(int number, siginfo_t* info, void* context) {
  const struct sigaction& earlier = earlier_actions[number];
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    sigaction(number, &earlier, nullptr);
    raise(number);
  } else if (earlier.sa_flags & SA_SIGINFO) {
    earlier.sa_sigaction(number, info, context);
  } else {
    earlier.sa_handler(number);
  }
}

bool handle_trap(int number, siginfo_t* info, void* context) {
  const bool sent_by_a_process = info->si_code <= 0;
  if (sent_by_a_process) return false;
  const int device = pthread_equal(pthread_self(), kernel_thread) ? kernel_traps.device : kHost;
  uint64_t moved = 0;
  if (number == SIGSEGV && pager().touch(info->si_addr, device, moved)) {
    if (device != kHost) kernel_traps.paged_bytes = kernel_traps.paged_bytes + moved;
    return true;
  }
  if (device == kHost) return false;
  kernel_traps.status =
      number == SIGSEGV || number == SIGBUS ? Status::kIllegalAddress : Status::kLaunchFailure;
  kernel_traps.address = info->si_addr;
  Fiber::abandon(context);
  return true;
}

void on_trap(int number, siginfo_t* info, void* context) {
  const int saved_errno = errno;
  if (!handle_trap(number, info, context)) pass_on(number, info, context);
  errno = saved_errno;
}

}  // namespace

void catch_kernel_traps() {
  kernel_thread = pthread_self();
  pager();  // The handler must not be the one to construct it.

  // A kernel that overflows its stack leaves none for the handler.
  static const Mapping* const handler_stack = new Mapping(256 << 10);
  stack_t stack{};
  stack.ss_sp = handler_stack->data();
  stack.ss_size = handler_stack->size();
  sigaltstack(&stack, nullptr);

  struct sigaction action{};
  action.sa_sigaction = on_trap;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigset_t blocked;
  sigfillset(&blocked);
  for (int number : kTrapSignals) {
    sigaction(number, &action, &earlier_actions[number]);
    sigdelset(&blocked, number);
  }
  // The host's own signals belong on the host's threads.
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
}

}  // namespace emulator
