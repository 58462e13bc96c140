// Finds how much static shared memory a kernel uses, as a GPU's linker would: that of all it can call.
#pragma once

#include <map>

#include "image/elf_file.h"

namespace emulator {

class SharedUsage {
 public:
  explicit SharedUsage(const ElfFile& file);
  uint64_t bytes_reached_from(uint64_t function) const;

 private:
  struct Function {
    uint64_t size = 0;
    std::vector<uint64_t> callees;
    std::map<uint64_t, uint64_t> variables;  // Sizes by offset.
  };
  std::map<uint64_t, Function>::iterator function_at(uint64_t address);

  std::map<uint64_t, Function> functions_;
};

}  // namespace emulator
