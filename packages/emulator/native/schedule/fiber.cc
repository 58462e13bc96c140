#include "schedule/fiber.h"

#include <ucontext.h>

#include <cstring>

#include "memory/mapping.h"

// `start` and `resume` return the thread's stack pointer when it suspends, and null when it ends.
extern "C" {
char* emulator_fiber_start(const char* arguments, void (*entry)(const char*), char* stack_top);
char* emulator_fiber_resume(char* stack_pointer);
void emulator_fiber_end();
}

// clang-format off
asm(R"(
  .local emulator_scheduler_stack
  .comm emulator_scheduler_stack, 8, 8
  .pushsection .text
  .macro emulator_function name
    .p2align 4
    .globl \name
    .hidden \name
    .type \name, %function
    \name:
  .endm
)"
#if defined(__x86_64__)
R"(
  .macro emulator_save
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  .endm
  # A jump is predicted where a return to another stack is not.
  .macro emulator_restore
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    pop %rcx
    jmp *%rcx
  .endm
  emulator_function emulator_fiber_start
    emulator_save
    mov %rsp, emulator_scheduler_stack(%rip)
    mov %rdx, %rsp
    call *%rsi
  emulator_function emulator_fiber_end
    xor %eax, %eax
    mov emulator_scheduler_stack(%rip), %rsp
    emulator_restore
  emulator_function emulator_fiber_resume
    emulator_save
    mov %rsp, emulator_scheduler_stack(%rip)
    mov %rdi, %rsp
    emulator_restore
  emulator_function emulator_fiber_suspend
    emulator_save
    mov %rsp, %rax
    mov emulator_scheduler_stack(%rip), %rsp
    emulator_restore
)"
#elif defined(__aarch64__)
R"(
  .macro emulator_save
    stp x29, x30, [sp, -160]!
    stp x19, x20, [sp, 16]; stp x21, x22, [sp, 32]; stp x23, x24, [sp, 48]
    stp x25, x26, [sp, 64]; stp x27, x28, [sp, 80]
    stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]; stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]
  .endm
  .macro emulator_restore
    ldp x19, x20, [sp, 16]; ldp x21, x22, [sp, 32]; ldp x23, x24, [sp, 48]
    ldp x25, x26, [sp, 64]; ldp x27, x28, [sp, 80]
    ldp d8, d9, [sp, 96]; ldp d10, d11, [sp, 112]; ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]
    ldp x29, x30, [sp], 160
    ret
  .endm
  .macro emulator_leave_scheduler stack
    emulator_save
    adrp x9, emulator_scheduler_stack
    mov x10, sp
    str x10, [x9, :lo12:emulator_scheduler_stack]
    mov sp, \stack
  .endm
  .macro emulator_enter_scheduler
    adrp x9, emulator_scheduler_stack
    ldr x10, [x9, :lo12:emulator_scheduler_stack]
    mov sp, x10
    emulator_restore
  .endm
  emulator_function emulator_fiber_start
    emulator_leave_scheduler x2
    blr x1
  emulator_function emulator_fiber_end
    mov x0, 0
    emulator_enter_scheduler
  emulator_function emulator_fiber_resume
    emulator_leave_scheduler x0
    emulator_restore
  emulator_function emulator_fiber_suspend
    hint 34  // A landing pad for the kernel's indirect call.
    emulator_save
    mov x0, sp
    emulator_enter_scheduler
)"
#else
#error "The emulator runs on x86-64 and aarch64"
#endif
".popsection");
// clang-format on

namespace emulator {
namespace {

constexpr size_t kStackBytes = 512 << 10;

char* kernel_stack_top() {
  static const Mapping* const stack = new Mapping(kStackBytes);
  return stack->data() + kStackBytes;
}

}  // namespace

bool Fiber::start(void (*entry)(const char*), const char* arguments) {
  return keep(emulator_fiber_start(arguments, entry, kernel_stack_top()));
}

bool Fiber::resume() {
  char* stack_pointer = kernel_stack_top() - saved_.size();
  memcpy(stack_pointer, saved_.data(), saved_.size());
  return keep(emulator_fiber_resume(stack_pointer));
}

bool Fiber::keep(const char* stack_pointer) {
  if (stack_pointer) saved_.assign(stack_pointer, static_cast<const char*>(kernel_stack_top()));
  return stack_pointer != nullptr;
}

void Fiber::abandon(void* signal_context) {
  mcontext_t& registers = static_cast<ucontext_t*>(signal_context)->uc_mcontext;
#if defined(__x86_64__)
  registers.gregs[REG_RIP] = reinterpret_cast<greg_t>(emulator_fiber_end);
#else
  registers.pc = reinterpret_cast<uintptr_t>(emulator_fiber_end);
#endif
}

}  // namespace emulator
