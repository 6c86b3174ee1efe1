#pragma once

#include <vector>

#include "../system/system.h"
#include "../transport/stream.h"

namespace hcomm {

uint64_t nowMicros();

/** Decides how long a thread with nothing to do stays awake. */
class Backoff {
 public:
  /** Passes a moment. False when it is time to sleep. `oversubscribed`: ranks outnumber cores. */
  bool relax(bool oversubscribed);
  void reset() { rounds_ = since_ = idleMicros_ = 0; }
  /** Time since the last reset; 0 for the first moments, which read no clock. */
  uint64_t idleMicros() const { return idleMicros_; }

 private:
  uint64_t rounds_ = 0, since_ = 0, idleMicros_ = 0;
};

/** Lets one thread sleep until a stream can move or another thread rings. */
class Sleeper {
 public:
  /** Rings every sleeper of the process. */
  static void ringAll();

  Sleeper();
  ~Sleeper();

  void ring();
  void watch(Stream& stream, Direction direction);
  /** Sleeps for at most this long (for ever if negative) and ends all watches. */
  void sleep(int milliseconds);
  void unwatchAll();

 private:
  const sys::Bell bell_;
  std::vector<Stream*> watched_;
  /** One per watched stream. */
  std::vector<pollfd> polled_;
};

}  // namespace hcomm
