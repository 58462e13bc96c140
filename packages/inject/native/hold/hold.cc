#include "hold/hold.h"

#include <signal.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace inject {
namespace {

// Blocks leave within microseconds, unless the context has died.
constexpr Milliseconds longest_departure(2000);

u32 read_word(const u32& word) { return __atomic_load_n(&word, __ATOMIC_ACQUIRE); }
void ask_to_leave(Mailbox* mailbox) { __atomic_fetch_or(&mailbox->control, stop_bit, __ATOMIC_RELEASE); }

}  // namespace

void Hold::prepare() {
  require(driver.module_load(&module_, read_shared_file("hold.ptx").c_str()), "load the hold's kernel");
  require(driver.module_function(&function_, module_, plan->load_bytes ? "hold_memory" : "hold_idle"),
          "find the hold's kernel");
  require(driver.function_set_attribute(function_, cu::function_max_dynamic_shared, plan->shared_bytes),
          "reserve shared memory");
  require(driver.function_set_attribute(function_, cu::function_carveout, 100), "reserve shared memory");
  require(driver.stream_create(&stream_, cu::stream_non_blocking), "make the hold's stream");
  require(driver.device_alloc(&counters_, counters_bytes), "allocate the hold's memory");
  require(driver.fill(counters_, 0, counters_bytes, stream_), "clear the hold's memory");
  if (plan->load_bytes) require(driver.device_alloc(&buffer_, plan->load_bytes), "allocate the memory load");
  void* mapped;
  require(driver.host_alloc(&mapped, sizeof(Mailbox), cu::host_mapped), "allocate the hold's mailbox");
  require(driver.host_address(&mailbox_address_, mapped, 0), "map the hold's mailbox");
  mailbox_ = new (mapped) Mailbox{};
}

void Hold::discard() {
  if (!prepared()) return;
  driver.stream_destroy(stream_);
  driver.device_free(counters_);
  if (buffer_) driver.device_free(buffer_);
  driver.host_free(mailbox_);
  driver.module_unload(module_);
  mailbox_ = nullptr;
}

void Hold::launch() {
  memset(static_cast<void*>(mailbox_), 0, offsetof(Mailbox, chosen));
  memcpy(mailbox_->chosen, plan->chosen, sizeof plan->chosen);
  if (plan->blocks == 0) ask_to_leave(mailbox_);
  u32 wanted = std::max<u32>(plan->blocks, 1);
  u64 lease_ns = plan->lease_ms * 1000000;
  u32 tile_pairs = plan->load_bytes / tile_pair_bytes;
  void* arguments[] = {&mailbox_address_, &counters_, &wanted, &lease_ns, &buffer_, &tile_pairs};
  require(driver.launch(function_, std::max<u32>(plan->grid, 1), 1, 1, block_size, 1, 1, plan->shared_bytes,
                        stream_, arguments, nullptr),
          "launch the hold");
}

void Hold::await_blocks() {
  const auto began = Clock::now();
  for (const Deadline deadline{Milliseconds(plan->ready_ms)}; !read_word(mailbox_->ready); renew()) {
    // A fault of the program's own kernel ends the context, and with it any hope of these blocks.
    if (Clock::now() - began > Milliseconds(100)) {
      if (const cu::Status status = driver.stream_query(stream_); status != cu::not_ready) {
        require(status, "start the hold");
      }
    }
    if (deadline.pause()) continue;
    ask_to_leave(mailbox_);
    stop_program("The hold's blocks were not resident after " + std::to_string(plan->ready_ms) +
                 " ms. Raise --wait if the device is only busy.");
  }
}

void Hold::start() {
  launch();
  await_blocks();
  note_units();
  // Processes take turns on an NVIDIA GPU, so two at once slow each other far more than the lost units do.
  const pid_t other = run_state->holder.exchange(getpid());
  if (other != 0 && other != getpid() && kill(other, 0) == 0) run_state->overlaps++;
  if (run_state->holds++ == 0) announce();
  accounted_ = Clock::now();
  renew();
  interrupted_ = false;
  up_ = true;
  trace("holding");
}

void Hold::announce() {
  write_log("READY: " + std::to_string(plan->blocks) + " blocks are resident in process " +
            std::to_string(getpid()));
  for (const Deadline grace{Milliseconds(plan->grace_ms)}; grace.pause();) renew();
}

void Hold::stop() {
  {
    const std::lock_guard<std::mutex> guard(interruption_);
    up_ = false;
  }
  ask_to_leave(mailbox_);
  for (const Deadline deadline(longest_departure); !read_word(mailbox_->ending) && deadline.pause();) {
  }
  account();
  note_units();
  run_state->moves += read_word(mailbox_->moved);
  for (u64 rank = 0; rank < plan->blocks; rank++) {
    run_state->bytes_moved += mailbox_->records[rank].bytes;
    mailbox_->records[rank].bytes = 0;
  }
  u64 self = getpid();
  run_state->holder.compare_exchange_strong(self, 0);
}

void Hold::await_end() const {
  const auto running = [&] { return prepared() && driver.stream_query(stream_) == cu::not_ready; };
  for (const Deadline deadline(longest_departure); running() && deadline.pause();) {
  }
}

void Hold::renew() {
  __atomic_fetch_add(&mailbox_->control, renewal, __ATOMIC_RELAXED);
  renewed_ = Clock::now();
}

void Hold::account() {
  const auto now = Clock::now();
  run_state->held_ns += std::chrono::nanoseconds(now - accounted_).count();
  accounted_ = now;
}

bool Hold::lapsed() const {
  if (!up_ || interrupted_) return up_;
  if (plan->blocks == 0) return Clock::now() - renewed_ > Milliseconds(plan->lease_ms);
  return read_word(mailbox_->ending) != 0;
}

void Hold::interrupt() {
  const std::lock_guard<std::mutex> guard(interruption_);
  if (!up_) return;
  interrupted_ = true;
  ask_to_leave(mailbox_);
}

void Hold::note_units() {
  std::vector<u32> units;
  for (u64 rank = 0; rank < plan->blocks; rank++) units.push_back(read_word(mailbox_->records[rank].unit));
  inject::note_units(units);
}

}  // namespace inject
