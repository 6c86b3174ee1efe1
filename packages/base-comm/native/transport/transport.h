#pragma once

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <utility>

#include "copy.h"

namespace hcomm {

struct Bytes {
  const uint8_t* data = nullptr;
  size_t size = 0;
};

/** What is copied or reduced in one go: little enough to stay in the cache. */
constexpr size_t kPieceBytes = 64 * 1024;
/** Below this, copying twice costs less than waiting for the reader. */
constexpr size_t kLeastLentBytes = 4096;
constexpr size_t kMostWholeBytes = 16 * 1024;

enum Direction : uint32_t { kIncoming = 1, kOutgoing = 2 };

/** What precedes every two-sided message. The receiver knows what it must say. */
struct Envelope {
  uint32_t call, check;
  uint64_t size;
};

/** The outcome of moving a short message in one go. */
enum class Attempt { kDone, kNotYet, kUnusual };

/** What else goes on while a long message is sent. */
enum class Occasion {
  /** The writer has nothing else to do, so its copying is free. */
  kIdle,
  kBusy,
  /** Likewise, with arrays that a core's own cache can hold. */
  kBusyInCache,
  /** Ranks outnumber cores, so every copy is paid for. */
  kOversubscribed,
  /** The bytes are reduced on their way, or streamed past the cache. The kernel can do neither. */
  kProcessed,
};

/** An owned file descriptor. */
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(other.release()) {}
  ~Descriptor() {
    if (fd_ >= 0) close(fd_);
  }
  int get() const { return fd_; }
  int release() { return std::exchange(fd_, -1); }

 private:
  int fd_;
};

/** An ordered byte stream in each direction. No call waits. One thread uses it at a time. */
class Transport {
 public:
  virtual ~Transport() = default;

  /** Precedes each message of `kLeastLentBytes` or more. */
  virtual void announce(size_t /*messageBytes*/, Occasion) {}
  /** Takes a prefix of `parts` and returns its size. */
  virtual size_t write(const Bytes* parts, size_t count) = 0;
  /** The next bytes: at least `least`, or none. `wanted` limits how far it fetches ahead. */
  virtual Bytes peek(size_t least, size_t wanted) = 0;
  /** False if the bytes were lent and have been recalled. They then do not count, and come again.
   */
  virtual bool consume(size_t size) = 0;

  /** Peeks, copies and consumes at most `size` bytes of a message. */
  virtual size_t read(uint8_t* into, size_t size, size_t messageBytes, Stores stores) = 0;

  // A shortcut for messages up to `kMostWholeBytes`. It moves the same bytes as the calls above, or
  // none, and flushes.
  virtual Attempt writeWhole(const Envelope&, const uint8_t* /*payload*/, bool /*mayLend*/) {
    return Attempt::kUnusual;
  }
  virtual Attempt peekWhole(const Envelope&, const uint8_t*& /*payload*/) {
    return Attempt::kUnusual;
  }
  virtual void consumeWhole(size_t /*size*/) {}

  /**
   * Writes `head`, and lets the peer read `data` where it lies. False if that cannot be done now.
   * Nothing else may be written until the loan has ended.
   */
  virtual bool lend(Bytes /*head*/, Bytes /*data*/) { return false; }
  /** Once the loan has ended: how many of its bytes the peer has read. */
  virtual std::optional<size_t> endLoan() { return {}; }
  /** The peer may no longer rely on the bytes that it was lent. */
  virtual void recall() {}
  /** Whether the loan is of this process's own memory, inside `array`. */
  virtual bool lendsPrivately(Bytes /*array*/) const { return false; }

  /** Wakes the peer if it sleeps on what was just written or consumed. */
  virtual void flush() {}
  /** Nothing more will be written. The peer finds the stream ended after what it already holds. */
  virtual void shutDown() = 0;
  /** Asks to be woken. The caller must try once more before it polls. */
  virtual pollfd arm(Direction direction) = 0;
  /** Something has happened since `arm` that may not have rung. */
  virtual bool stirred() const { return false; }
  virtual void disarm(short /*events*/) {}
  /** Nothing more will move in this direction. It counts only after an attempt has failed. */
  virtual bool ended(Direction direction) const = 0;
};

}  // namespace hcomm
