// Finds a launch by the sizes of its arrays, so that a call that is like an earlier one needs next
// to no JavaScript. V8 takes tens of milliseconds to optimise any more than that.
#pragma once

#include <unordered_map>

#include "../executor/foreground.h"

namespace hcomm {

class LaunchTables {
 public:
  struct Entry {
    uint32_t executable, hash;
    InlineBudget budget;
    uint64_t outputBytes;
  };

  void add(uint32_t table, const Memory& input, const Memory& output, Entry entry) {
    const uint64_t key = keyOf(table, input, output);
    entry.outputBytes = output.size;
    if (entries_.emplace(key, entry).second) keys_.emplace(entry.executable, key);
  }

  void forget(uint32_t executable) {
    const auto [first, last] = keys_.equal_range(executable);
    for (auto each = first; each != last; ++each) entries_.erase(each->second);
    keys_.erase(first, last);
  }

  /** The two arrays must be the same bytes, or have none in common. */
  const Entry* find(uint32_t table, const Memory& input, const Memory& output) const {
    const auto found = entries_.find(keyOf(table, input, output));
    if (found == entries_.end() || found->second.outputBytes != output.size) return nullptr;
    const bool apart = uintptr_t(input.data) - uintptr_t(output.data) >= output.size &&
                       uintptr_t(output.data) - uintptr_t(input.data) >= input.size;
    return apart || areSame(input, output) ? &found->second : nullptr;
  }

 private:
  static bool areSame(const Memory& one, const Memory& other) {
    return one.data == other.data && one.size == other.size;
  }
  /** No array has 2^40 bytes. */
  static uint64_t keyOf(uint32_t table, const Memory& input, const Memory& output) {
    return (uint64_t{table} << 40 | input.size) << 1 | areSame(input, output);
  }

  std::unordered_map<uint64_t, Entry> entries_;
  std::unordered_multimap<uint32_t, uint64_t> keys_;
};

}  // namespace hcomm
