// What the executor knows of a transport. Each has a folder here, and implements `Stream`.
#pragma once

#include <poll.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "../memory/copy.h"
#include "../memory/memory.h"
#include "../system/descriptor.h"

namespace hcomm {

enum Direction : uint32_t { kIncoming = 1, kOutgoing = 2 };

/** What precedes every two-sided message. The receiver knows what it must say. */
struct Envelope {
  uint32_t call, check;
  uint64_t size;
};

/** The top byte of an envelope's size counts the lines of padding between it and the payload. */
constexpr unsigned kPaddingShift = 56;
constexpr size_t kPaddingUnit = 64;
/** What a sender here adds, if any, and from which size. */
constexpr size_t kPaddingBytes = 9 * kPaddingUnit, kLeastPaddedBytes = 8192;

/** The bytes on one plane so far. `received` is -1 while more, or their end, wait to be read. */
struct Traffic {
  int64_t sent, received;
};

class DirectAccess;
class Rendezvous;
class ShortMessages;

/** An ordered byte stream in each direction. No call waits. One thread uses it at a time. */
class Stream {
 public:
  virtual ~Stream() = default;

  /** Takes a prefix of `parts` and returns its size. The next write offers the rest. */
  virtual size_t write(const Bytes* parts, size_t count) = 0;
  /** The next bytes: at least `least`, or none. `wanted` limits how far it fetches ahead. */
  virtual Bytes peek(size_t least, size_t wanted) = 0;
  /** False if the writer has cancelled those bytes. They then do not count, and come again. */
  virtual bool consume(size_t size) = 0;
  /** Peeks, copies and consumes at most `size` bytes of a message. */
  virtual size_t read(uint8_t* into, size_t size, Stores stores) = 0;
  /** Nothing more will be written. The peer finds the stream ended after what it already holds. */
  virtual void shutDown() = 0;
  /** Nothing more will move in this direction. It counts only after an attempt has failed. */
  virtual bool ended(Direction direction) const = 0;
  /** Asks to be woken. The caller must try once more before it polls. */
  virtual pollfd arm(Direction direction) = 0;

  // For a stream whose peers, and not the kernel, wake each other.
  /** Wakes the peer if it sleeps on what was just written or consumed. */
  virtual void flush() {}
  /** Something has happened since `arm` that may not have woken the poll. */
  virtual bool hasPendingEvent() const { return false; }
  virtual void disarm(short /*events*/) {}

  /** Whether a long payload that starts there is copied faster after padding. */
  virtual bool wantsPadding(const uint8_t* /*payload*/) const { return false; }

  /** A task that waits on it is given up. Afterwards no device touches that task's arrays. */
  virtual void abort() {}

  // Any thread may call these at any time.
  /** For a transport that does not notice by itself when its path drops everything. */
  virtual std::vector<Traffic> traffic() const { return {}; }
  /** It has ended because a record failed authentication. */
  virtual bool corrupt() const { return false; }

  // Null where the transport lacks them.
  DirectAccess* directAccess = nullptr;
  Rendezvous* rendezvous = nullptr;
  ShortMessages* shortMessages = nullptr;
};

/** Below this, copying twice costs less than waiting for the reader. */
constexpr size_t kLeastRendezvousBytes = 32 * 1024;

/** Lets the peer read a message in place. It reads the stream as always. */
class Rendezvous {
 public:
  /**
   * Writes `head`, and lets the peer read `data` where it lies. False if that cannot be done now.
   * Nothing else may be written until the rendezvous is complete. `byKernel`: for private memory,
   * a copy by the kernel is worth its price.
   */
  virtual bool post(Bytes head, Bytes data, bool byKernel) = 0;
  /** Once it is complete: how many of its bytes the peer has read. */
  virtual std::optional<size_t> complete() = 0;
  /** The peer may no longer rely on the posted bytes. */
  virtual void cancel() = 0;
  /** Whether the posted bytes are this process's private memory, inside `array`. */
  virtual bool isPrivate(Bytes array) const = 0;

  /** The reader is another core, which then shares the cache lines, and not a device. */
  bool sharesCaches = true;
};

struct RemoteAddress {
  uint64_t address;
  uint32_t key;
};

/** Reads and writes the peer's memory without its help, in order with the bytes of the stream. */
class DirectAccess {
 public:
  /** Lets the peer do so, if the memory can be registered. A key is granted only once. */
  virtual void grant(uint32_t key, const Memory& memory) = 0;
  virtual void revoke(uint32_t key) = 0;
  /** None unless the peer has granted all of those bytes. */
  virtual std::optional<RemoteAddress> locate(uint32_t key, uint64_t offset, uint64_t size) = 0;
  /** Takes a prefix of `bytes` and returns its size. */
  virtual size_t put(RemoteAddress to, Bytes bytes) = 0;
  /** A prefix of those bytes, or none yet. It is valid until the stream is used again. */
  virtual Bytes get(RemoteAddress from, size_t size) = 0;
  /** The stream has ended because an access came after its grant was revoked. */
  virtual bool refused() const = 0;
};

constexpr size_t kMostShortBytes = 16 * 1024;
enum class Attempt { kDone, kNotYet, kSlowPath };

/** A fast path up to `kMostShortBytes`. Each call moves a whole message or none, and flushes. */
class ShortMessages {
 public:
  virtual Attempt writeShort(const Envelope& envelope, const uint8_t* payload) = 0;
  virtual Attempt readShort(const Envelope& envelope, uint8_t* into) = 0;
  virtual Attempt peekShort(const Envelope& envelope, const uint8_t*& payload) = 0;
  virtual void consumeShort() = 0;
};

}  // namespace hcomm
