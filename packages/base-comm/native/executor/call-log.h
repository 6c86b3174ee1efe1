// The memory in which a Thread's owner numbers its calls. `CallLog` in comm-engine.ts describes it.
#pragma once

#include "../memory/memory.h"

namespace hcomm {

class CallLog {
 public:
  struct Head {
    double started, finished, lastAllowed, logged;
    uint32_t chain;
  };

  /** `calls` and `described` each have a power of two of words. */
  CallLog(Memory head, Memory calls, Memory described)
      : head_(std::move(head)), calls_(std::move(calls)), described_(std::move(described)) {}

  /** False if the call needs its owner: it would have to wait, or to be described first. */
  bool begin(uint32_t hash, uint32_t& call, uint32_t& check) {
    volatile Head& state = head();
    const double started = state.started;
    if (state.finished != started || started >= state.lastAllowed) return false;
    if (wordOf(described_, hash) != hash) return false;
    // As `mixHash`.
    const uint32_t mixed = ((state.chain + 0x3c6ef372u) ^ hash) * 0x9e3779b1u;
    state.chain = check = mixed ^ mixed >> 15;
    call = uint32_t(uint64_t(started) + 1);
    wordOf(calls_, 2 * call) = hash;
    wordOf(calls_, 2 * call + 1) = check;
    state.logged = started + 1;
    state.started = started + 1;
    return true;
  }

  void finish() { head().finished = head().started; }

 private:
  volatile Head& head() { return *reinterpret_cast<Head*>(head_.data); }
  static volatile uint32_t& wordOf(const Memory& ring, uint32_t index) {
    return reinterpret_cast<uint32_t*>(ring.data)[index & (ring.size / sizeof(uint32_t) - 1)];
  }

  const Memory head_, calls_, described_;
};

}  // namespace hcomm
