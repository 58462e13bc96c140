#include "image/shared_usage.h"

#include <set>

namespace emulator {
namespace {

// On x86-64 a displacement counts from the end of its four bytes.
#if defined(__x86_64__)
constexpr int kAddendBias = 4;
#else
constexpr int kAddendBias = 0;
#endif

}  // namespace

SharedUsage::SharedUsage(const ElfFile& file) {
  const auto symbols = file.entries<Elf64_Sym>(file.symbol_table());
  for (const Elf64_Sym& symbol : symbols) {
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size) {
      functions_[symbol.st_value].size = symbol.st_size;
    }
  }
  for (const Elf64_Shdr& section : file.sections()) {
    if (section.sh_type != SHT_RELA || (section.sh_flags & SHF_ALLOC)) continue;
    if (!(file.sections()[section.sh_info].sh_flags & SHF_EXECINSTR)) continue;
    for (const Elf64_Rela& relocation : file.entries<Elf64_Rela>(section)) {
      const Elf64_Sym& target = symbols[ELF64_R_SYM(relocation.r_info)];
      const auto user = function_at(relocation.r_offset);
      if (user == functions_.end() || target.st_shndx == SHN_UNDEF) continue;
      if (ELF64_ST_TYPE(target.st_info) == STT_TLS) {
        user->second.variables[target.st_value] = target.st_size;
        continue;
      }
      const auto callee = function_at(target.st_value + relocation.r_addend + kAddendBias);
      if (callee != functions_.end()) user->second.callees.push_back(callee->first);
    }
  }
}

std::map<uint64_t, SharedUsage::Function>::iterator SharedUsage::function_at(uint64_t address) {
  auto found = functions_.upper_bound(address);
  if (found == functions_.begin()) return functions_.end();
  --found;
  return address - found->first < found->second.size ? found : functions_.end();
}

uint64_t SharedUsage::bytes_reached_from(uint64_t function) const {
  std::set<uint64_t> seen;
  std::map<uint64_t, uint64_t> variables;
  for (std::vector<uint64_t> pending{function}; !pending.empty();) {
    const auto found = functions_.find(pending.back());
    pending.pop_back();
    if (found == functions_.end() || !seen.insert(found->first).second) continue;
    variables.insert(found->second.variables.begin(), found->second.variables.end());
    pending.insert(pending.end(), found->second.callees.begin(), found->second.callees.end());
  }
  uint64_t bytes = 0;
  for (const auto& variable : variables) bytes += variable.second;
  return bytes;
}

}  // namespace emulator
