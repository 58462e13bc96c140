#include "image/elf_file.h"

#include <emulator/abi.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstring>

namespace emulator {
namespace {

#if defined(__x86_64__)
constexpr int kMachine = EM_X86_64;
#else
constexpr int kMachine = EM_AARCH64;
#endif
constexpr uint64_t kLargestImage = 1 << 30;

// A truncated image may end where memory does. Going through a pipe makes that an error and not a crash.
void read_image(void* to, const char* from, size_t bytes) {
  int ends[2];
  require(syscall(SYS_pipe2, ends, O_CLOEXEC | O_NONBLOCK) == 0, Status::kOutOfMemory);
  size_t done = 0;
  while (done < bytes) {
    const long written = syscall(SYS_write, ends[1], from + done, bytes - done);
    if (written <= 0 || read(ends[0], static_cast<char*>(to) + done, written) != written) break;
    done += written;
  }
  close(ends[0]);
  close(ends[1]);
  require(done == bytes, Status::kInvalidImage);
}

template <class T>
T read_value(const char* from) {
  T value;
  read_image(&value, from, sizeof value);
  return value;
}

// The first entry of a bundle that is not empty, as the host's is.
const char* unbundle(const char* image) {
  struct Head {
    char magic[24];
    uint64_t entries;
  };
  struct Entry {
    uint64_t offset, size, id_length;
  };
  const auto head = read_value<Head>(image);
  if (memcmp(head.magic, "__CLANG_OFFLOAD_BUNDLE__", sizeof head.magic) != 0) return image;
  const char* at = image + sizeof head;
  for (uint64_t index = 0; index < head.entries; ++index) {
    const auto entry = read_value<Entry>(at);
    require(entry.offset < kLargestImage && entry.id_length < kLargestImage, Status::kInvalidImage);
    if (entry.size > 0) return image + entry.offset;
    at += sizeof entry + entry.id_length;
  }
  throw Status::kNoBinary;
}

}  // namespace

// src/seal.ts writes the mark and the hash.
ElfFile::ElfFile(const void* image) {
  const char* start = unbundle(static_cast<const char*>(image));
  const auto head = read_value<Elf64_Ehdr>(start);
  require(memcmp(head.e_ident, ELFMAG, SELFMAG) == 0, Status::kInvalidImage);
  const unsigned char mark[] = {'E', 'M', __emulator::kAbiVersion};
  require(memcmp(head.e_ident + EI_PAD, mark, sizeof mark) == 0 && head.e_machine == kMachine,
          Status::kNoBinary);
  require(head.e_shoff >= sizeof head && head.e_shoff < kLargestImage, Status::kInvalidImage);

  bytes_.resize(head.e_shoff + head.e_shnum * sizeof(Elf64_Shdr));
  read_image(bytes_.data(), start, bytes_.size());
  uint32_t hash = 0x811c9dc5;
  for (size_t at = EI_NIDENT; at < bytes_.size(); ++at) hash = (hash ^ bytes_[at]) * 0x01000193;
  require(memcmp(head.e_ident + EI_PAD + sizeof mark, &hash, sizeof hash) == 0, Status::kInvalidImage);
}

const Elf64_Shdr& ElfFile::symbol_table() const {
  for (const Elf64_Shdr& section : sections()) {
    if (section.sh_type == SHT_SYMTAB) return section;
  }
  throw Status::kInvalidImage;
}

const char* ElfFile::name_of(const Elf64_Sym& symbol, const Elf64_Shdr& symbols) const {
  return &entries<char>(sections()[symbols.sh_link])[symbol.st_name];
}

}  // namespace emulator
