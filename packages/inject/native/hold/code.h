// What is known of the program's kernels and graphs: whether each is loaded, and fits beside the hold.
#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "driver.h"
#include "launch.h"

namespace inject {

class Code {
 public:
  bool loaded(const Launch& launch) const { return loaded_.count(launch.code) != 0; }

  // Does what a first launch would, which waits for an idle device. It is false if the launch may still wait.
  bool load(const Launch& launch);

  // Whether the launch can start while the units are held. A cooperative grid needs room for all its blocks.
  bool fits(const Launch& launch) const;

  // True the first time that this call asks about a function that may not be loaded.
  bool may_load(const char* call, cu::Handle function);

  void note_graph(cu::Handle executable, cu::Handle graph);
  void forget_graph(cu::Handle executable);
  // Handles are used again after a module or a context has gone.
  void forget_functions();

 private:
  std::unordered_set<cu::Handle> loaded_;
  // The units that each graph's largest cooperative grid fills.
  std::unordered_map<cu::Handle, unsigned long long> graph_units_;
  std::set<std::pair<const char*, cu::Handle>> asked_;
};

}  // namespace inject
