#include "run-state.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace inject {
namespace {

// The program may change its environment later.
char folder[4096];
bool tracing;

}  // namespace

std::string shared_path(const char* name) { return std::string(folder) + "/" + name; }

bool open_run_state() {
  const char* named = getenv("GPU_SDK_INJECT_FOLDER");
  if (!named) return false;
  snprintf(folder, sizeof folder, "%s", named);
  tracing = getenv("GPU_SDK_COTENANT_TRACE") != nullptr;
  const int file = open(shared_path("run-state").c_str(), O_RDWR | O_CLOEXEC);
  if (file < 0) return false;
  u64 plan_count = 0;
  const bool counted = read(file, &plan_count, sizeof plan_count) == sizeof plan_count;
  const size_t bytes = sizeof(RunState) + plan_count * sizeof(Plan);
  const bool whole = counted && lseek(file, 0, SEEK_END) == static_cast<off_t>(bytes);
  void* mapped = whole ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  close(file);
  if (mapped == MAP_FAILED) return false;
  run_state = static_cast<RunState*>(mapped);
  if (plan_count > 0) plan = plan_of(run_state->visit);
  return true;
}

Plan* plan_of(u64 visit) { return reinterpret_cast<Plan*>(run_state + 1) + visit % run_state->plan_count; }

void note_units(const std::vector<u32>& units) {
  std::fill(std::begin(plan->last), std::end(plan->last), 0);
  for (const u32 unit : units) {
    plan->ever[unit % unit_id_limit / 32] |= 1u << unit % 32;
    plan->last[unit % unit_id_limit / 32] |= 1u << unit % 32;
  }
}

std::string read_shared_file(const char* name) {
  std::string content;
  if (FILE* file = fopen(shared_path(name).c_str(), "re")) {
    char piece[4096];
    while (const size_t bytes = fread(piece, 1, sizeof piece, file)) content.append(piece, bytes);
    fclose(file);
  }
  return content;
}

void write_log(const std::string& line) {
  if (FILE* file = fopen(read_shared_file("log-path").c_str(), "ae")) {
    fprintf(file, "%s\n", line.c_str());
    fclose(file);
  }
}

void note_failure(const std::string& reason) {
  trace("failed:", reason.c_str());
  if (run_state->failed++ == 0) snprintf(run_state->failure, sizeof run_state->failure, "%s", reason.c_str());
}

void stop_program(const std::string& reason) {
  note_failure(reason);
  _exit(1);
}

void trace(const char* what, const char* detail) {
  if (!tracing) return;
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  fprintf(stderr, "cotenant[%d] %ld.%06ld %s %s\n", getpid(), now.tv_sec, now.tv_nsec / 1000, what, detail);
}

}  // namespace inject
