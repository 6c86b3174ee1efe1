#pragma once

#include <unistd.h>

#include <atomic>
#include <deque>

#include "../system/system.h"
#include "values.h"

namespace hcomm {

/**
 * Faulting in a new array takes several times as long as filling it. So this shares the backing
 * stores of recent ones, and gives a store a new ArrayBuffer once V8 has let go of it. Unlike an
 * external buffer of Node-API, that can be transferred.
 */
class ReceiveBuffers {
 public:
  /** Null if none of that size is free. */
  napi_value reuse(size_t size) const {
    for (const Memory& each : kept_) {
      if (each.size != size || each.pin.use_count() > 1) continue;
      std::atomic_thread_fence(std::memory_order_acquire);
      return newArrayBuffer(currentIsolate(), each.pin);
    }
    return nullptr;
  }

  /** `array` is all of a buffer that has not been written yet. */
  void keep(Value array) {
    if (!getBackingStore || !currentIsolate) return;
    const Memory& memory = kept_.emplace_back(array.memory(true));
    const size_t skipped = -uintptr_t(memory.data) % getpagesize();
    if (memory.size >= kLeastHugeBytes) {
      sys::advise(memory.data + skipped, memory.size - skipped, sys::Advice::kHugePages);
    }
    for (bytes_ += memory.size; bytes_ > kMostBytes; kept_.pop_front()) {
      bytes_ -= kept_.front().size;
    }
  }

 private:
  static constexpr size_t kMostBytes = size_t{512} << 20, kLeastHugeBytes = size_t{4} << 20;
  static inline const auto currentIsolate =
      reinterpret_cast<void* (*)()>(dlsym(RTLD_DEFAULT, "_ZN2v87Isolate10GetCurrentEv"));

  std::deque<Memory> kept_;
  size_t bytes_ = 0;
};

}  // namespace hcomm
