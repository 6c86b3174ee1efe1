#pragma once

#include <stdexcept>
#include <utility>

#include "../memory/memory.h"
#include "../system/system.h"

namespace hcomm {

/** One Thread's events, in a ring whose layout and reader are in `src/primitives/trace.ts`. */
class Trace {
 public:
  enum Kind { kBegan, kStep, kSent, kReceived, kStalled, kResumed, kEnded };

  struct Position {
    uint32_t call, step;
    uint64_t pass;
  };

  /** Set by the background thread, for itself. */
  static inline thread_local bool inBackground = false;

  explicit Trace(Memory ring) : ring_(std::move(ring)) {
    if (ring_.size < 2 * sizeof(Event)) throw std::invalid_argument("an array is too short");
  }

  /** A wait ends at the start of the look that found something to do. */
  void look() {
    if (stalled_) lookedAt_ = now();
  }
  void moved() {
    if (std::exchange(stalled_, false)) append(lookedAt_, kResumed, stalledAt_, -1);
  }
  void stall(Position at, int32_t peer) {
    if (!std::exchange(stalled_, true)) append(lookedAt_ = now(), kStalled, stalledAt_ = at, peer);
  }
  void record(Kind kind, Position at, int32_t peer = -1) {
    moved();
    append(now(), kind, at, peer);
  }

 private:
  struct Event {
    double micros, kind, call, step, pass, peer, background;
  };

  static double now() { return sys::hrtimeMicros(); }

  void append(double micros, Kind kind, Position at, int32_t peer) {
    const size_t capacity = ring_.size / sizeof(Event) - 1;
    reinterpret_cast<Event*>(ring_.data)[1 + written_++ % capacity] = {
        micros,          double(kind), double(at.call),     double(at.step),
        double(at.pass), double(peer), double(inBackground)};
    __atomic_store_n(reinterpret_cast<uint64_t*>(ring_.data), written_, __ATOMIC_RELEASE);
  }

  const Memory ring_;
  uint64_t written_ = 0;
  bool stalled_ = false;
  Position stalledAt_{};
  double lookedAt_ = 0;
};

}  // namespace hcomm
