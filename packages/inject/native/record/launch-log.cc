#include "record/launch-log.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "deadline.h"
#include "driver.h"
#include "run-state.h"

namespace inject {
namespace {

// The launcher removes each file that it has read, so a run of any length needs little room.
constexpr size_t largest_file_bytes = 4 << 20;

u64 product(const uint32_t (&size)[3]) { return u64{size[0]} * size[1] * size[2]; }

template <typename... Numbers>
void append_numbers(std::string& line, Numbers... numbers) {
  ((line += std::to_string(numbers), line += '\t'), ...);
}

// A name is the last field of its line.
void append_name(std::string& line, const char* name) {
  const size_t start = line.size();
  line += name ? name : "";
  std::replace(line.begin() + start, line.end(), '\n', ' ');
  line += '\n';
}

int attribute_of(int device, int attribute) {
  int value = 0;
  driver.device_attribute(&value, attribute, device);
  return value;
}

int create_file() {
  const std::string name =
      std::to_string(Clock::now().time_since_epoch().count()) + "-" + std::to_string(getpid());
  return open((shared_path("launches/") + name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
}

// Gives the part that could not be written.
std::string_view write_all(int file, std::string_view text) {
  while (file >= 0 && !text.empty()) {
    const ssize_t written = ::write(file, text.data(), text.size());
    if (written < 0 && errno != EINTR) break;
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return text;
}

// The launches whose lines end after the first `skipped` bytes. Only a launch's line starts with a digit.
u64 launches_after(const std::string& lines, size_t skipped) {
  u64 count = 0;
  for (size_t start = 0, end; (end = lines.find('\n', start)) != lines.npos; start = end + 1) {
    count += end >= skipped && lines[start] <= '9';
  }
  return count;
}

}  // namespace

void LaunchLog::describe_devices() {
  int count = 0;
  driver.device_count(&count);
  device_count_ = count;
  for (int device = 0; device < count; device++) {
    char name[256] = {};
    unsigned char uuid[16] = {};
    driver.device_name(name, sizeof name - 1, device);
    driver.device_uuid(uuid, device);
    devices_ += "device\t";
    append_numbers(devices_, device);
    for (const int limit : cu::device_limits) append_numbers(devices_, attribute_of(device, limit));
    for (const unsigned char byte : uuid)
      devices_ += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    devices_ += "\tsm_";
    append_numbers(devices_,
                   10 * attribute_of(device, cu::device_major) + attribute_of(device, cu::device_minor));
    append_name(devices_, name);
  }
}

void LaunchLog::add(const cupti::KernelRecord& kernel, int64_t start_ns, uint64_t visit) {
  if (shapes_.empty()) pending_ += devices_;
  shape_ = "shape\t";
  append_numbers(shape_, kernel.device, product(kernel.grid), product(kernel.block),
                 std::max<u64>(product(kernel.cluster), 1), kernel.registers, kernel.static_shared,
                 kernel.dynamic_shared, kernel.has_carveout ? int{kernel.carveout} : -1);
  append_name(shape_, kernel.name);
  const auto [known, is_new] = shapes_.try_emplace(shape_, shapes_.size());
  if (is_new) pending_ += shape_;
  append_numbers(pending_, known->second, start_ns, kernel.end - kernel.start, visit);
  pending_.back() = '\n';
}

void LaunchLog::write() {
  if (pending_.empty()) return;
  if (file_ < 0) file_ = create_file();
  file_bytes_ += pending_.size();
  if (const size_t left = write_all(file_, pending_).size()) {
    const std::string cause = strerror(errno);
    note_failure("Could not write launches into " + shared_path("launches") + ": " + cause +
                 ". Set TMPDIR to another folder.");
    run_state->dropped += launches_after(pending_, pending_.size() - left);
    // The file may now end in half a line, so nothing more goes into it.
    leave_file();
  }
  pending_.clear();
  if (file_bytes_ >= largest_file_bytes) end_file();
}

void LaunchLog::end_file() {
  write_all(file_, "end\n");
  leave_file();
}

void LaunchLog::leave_file() {
  if (file_ >= 0) close(file_);
  file_ = -1;
  file_bytes_ = 0;
  shapes_.clear();
}

}  // namespace inject
