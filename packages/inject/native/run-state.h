// The folder that the launcher shares with every process of the program. The run's state is a mapped file, so
// what is counted there outlasts a process that is killed. src/library/run-state.ts mirrors it.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "hold/mailbox.h"

namespace inject {

// One hold, or one partition.
struct Plan {
  u64 device_units, units, blocks, grid, shared_bytes, load_bytes, lease_ms, ready_ms, grace_ms;
  u64 is_partition;
  unsigned char device_uuid[16];
  u32 chosen[unit_id_limit / 32];
  // The units on which the library's blocks ran: ever, and the last time.
  std::atomic<u32> ever[unit_id_limit / 32];
  u32 last[unit_id_limit / 32];
};

using Counter = std::atomic<u64>;

// The plans follow it in the file.
struct RunState {
  // What the library is to do.
  u64 plan_count, recording;
  // The launcher raises it to ask for another plan: the one whose place is its remainder by `plan_count`.
  Counter visit;
  Counter processes;
  // Each launch is in one of these seven.
  Counter held, other_device, too_large, beside_capture, blocked, cut_short, outside_partition;
  Counter holds, held_ns, bytes_moved, moves;
  // Holds that began while another process had one, and the last process to begin one.
  Counter overlaps, holder;
  // Calls that launched one kernel, and how many of those have a record or are among the dropped.
  Counter launch_calls, calls_answered;
  // Records that CUPTI lost or could not finish, or that could not be written.
  Counter dropped;
  // Processes that began to record, those that ran their exit handlers, and those that lost CUPTI to another
  // tool.
  Counter recorders, recorders_closed, displaced;
  Counter failed;
  char failure[4096];
  // What the library was holding back when a lease ran out.
  char held_back[128];
};

inline RunState* run_state;
// The plan that this process follows.
inline Plan* plan;

Plan* plan_of(u64 visit);

// Notes the units on which the blocks of the plan's latest launch ran.
void note_units(const std::vector<u32>& units);

// Maps the run's state. It is false where there is none: the launcher has gone, or never was.
bool open_run_state();

// The path of something else in the folder.
std::string shared_path(const char* name);

// The content of another file of the folder.
std::string read_shared_file(const char* name);

// Adds a line to the launcher's log.
void write_log(const std::string& line);

// Keeps the first failure for the launcher to report.
void note_failure(const std::string& reason);

// Notes it and ends the program, which would otherwise run unrecorded, or print figures that pass as
// contended.
[[noreturn]] void stop_program(const std::string& reason);

// With GPU_SDK_COTENANT_TRACE set, says on stderr what the library does.
void trace(const char* what, const char* detail = "");

}  // namespace inject
