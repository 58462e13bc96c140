// What the caller still holds, and what it has called, for tests of leaks and of failure handling.
#pragma once

namespace emulator {

// Appends one line of JSON to the file that GPU_SDK_EMULATOR_USAGE names.
void write_usage_at_exit();

}  // namespace emulator
