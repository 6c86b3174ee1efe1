// Finds a launch by the sizes of its arrays, so that a call that is like an earlier one needs next
// to no JavaScript. V8 takes tens of milliseconds to optimise any more than that.
#pragma once

#include <forward_list>
#include <unordered_map>

#include "../executor/foreground.h"

namespace hcomm {

class LaunchTables {
 public:
  struct Entry {
    /** It must be forgotten before it is released. */
    const Executable* executable;
    Thread* thread;
    uint32_t handle, hash;
    InlineBudget budget;
  };

  void add(uint32_t table, const Memory& input, const Memory& output, Entry entry) {
    const uint64_t key = keyOf(table, input, output);
    buckets_[bucketOf(key)].push_front({key, output.size, entry});
    keys_.emplace(entry.handle, key);
  }

  void forget(uint32_t handle) {
    const auto [first, last] = keys_.equal_range(handle);
    for (auto each = first; each != last; ++each) {
      buckets_[bucketOf(each->second)].remove_if(
          [&](auto& row) { return row.entry.handle == handle; });
    }
    keys_.erase(first, last);
  }

  /** The two arrays must be the same bytes, or have none in common. */
  const Entry* find(uint32_t table, const Memory& input, const Memory& output) const {
    const bool apart = uintptr_t(input.data) - uintptr_t(output.data) >= output.size &&
                       uintptr_t(output.data) - uintptr_t(input.data) >= input.size;
    if (!apart && !areSame(input, output)) return nullptr;
    const uint64_t key = keyOf(table, input, output);
    for (const Row& row : buckets_[bucketOf(key)]) {
      if (row.key == key && row.outputBytes == output.size) return &row.entry;
    }
    return nullptr;
  }

 private:
  struct Row {
    uint64_t key, outputBytes;
    Entry entry;
  };

  static bool areSame(const Memory& one, const Memory& other) {
    return one.data == other.data && one.size == other.size;
  }
  /** No array has 2^40 bytes. */
  static uint64_t keyOf(uint32_t table, const Memory& input, const Memory& output) {
    return (uint64_t{table} << 40 | input.size) << 1 | areSame(input, output);
  }

  /** A standard map divides, which is a tenth of a short call. */
  static constexpr unsigned kBucketBits = 11;
  static size_t bucketOf(uint64_t key) { return key * 0x9e3779b97f4a7c15 >> (64 - kBucketBits); }

  std::forward_list<Row> buckets_[1 << kBucketBits];
  std::unordered_multimap<uint32_t, uint64_t> keys_;
};

}  // namespace hcomm
