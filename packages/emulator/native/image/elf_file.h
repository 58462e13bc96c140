// A checked copy of an image that `compileKernels` made.
#pragma once

#include <elf.h>

#include <cstdint>
#include <vector>

#include "status.h"

namespace emulator {

template <class T>
struct Table {
  const T* first = nullptr;
  size_t count = 0;
  const T* begin() const { return first; }
  const T* end() const { return first + count; }
  const T& operator[](size_t index) const {
    require(index < count, Status::kInvalidImage);
    return first[index];
  }
};

class ElfFile {
 public:
  // `image` is the shared object, or a plain offload bundle that holds it. HIP's calls give no length.
  explicit ElfFile(const void* image);

  Table<Elf64_Phdr> segments() const { return table<Elf64_Phdr>(header().e_phoff, header().e_phnum); }
  Table<Elf64_Shdr> sections() const { return table<Elf64_Shdr>(header().e_shoff, header().e_shnum); }
  const Elf64_Shdr& symbol_table() const;
  const char* name_of(const Elf64_Sym& symbol, const Elf64_Shdr& symbols) const;

  template <class T>
  Table<T> entries(const Elf64_Shdr& section) const {
    return table<T>(section.sh_offset, section.sh_size / sizeof(T));
  }

  template <class T>
  Table<T> table(uint64_t offset, uint64_t count) const {
    require(offset <= bytes_.size() && count <= (bytes_.size() - offset) / sizeof(T), Status::kInvalidImage);
    return {reinterpret_cast<const T*>(bytes_.data() + offset), count};
  }

 private:
  const Elf64_Ehdr& header() const { return table<Elf64_Ehdr>(0, 1)[0]; }

  std::vector<unsigned char> bytes_;
};

}  // namespace emulator
