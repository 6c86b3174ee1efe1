#pragma once

#include <unordered_map>

#include "../transport/named-stream.h"
#include "program.h"
#include "waiting.h"

namespace hcomm {

/** The header of every frame on a channel's one-sided stream. */
struct Frame {
  /** The requests are in the order of their tasks in `TaskKind`. */
  enum Kind : uint8_t { kWrite, kRead, kFence, kNotify, kReply, kRefusal };
  static constexpr uint8_t kOverwrite = 0xff;

  uint8_t kind, dtype, op, reserved;
  uint32_t key;
  uint64_t offset, size;
};

/**
 * Both ends of one-sided traffic on one channel: it sends this side's requests, one at a time,
 * and serves the peer's. Only the background thread touches it.
 */
class AccessPort {
 public:
  explicit AccessPort(std::shared_ptr<NamedStream> stream) : stream_(std::move(stream)) {}

  /** `lasting`: the key will never name other memory, so a device may serve it. */
  void expose(uint32_t key, Memory memory, bool lasting);
  /** Afterwards not even an access that is under way touches the memory. */
  void revoke(uint32_t key);

  /** Starts or continues `owner`'s request. True once it is complete. */
  bool request(const void* owner, const Frame& frame, uint8_t* local);
  /** `owner` is going away. A request cut short leaves the stream unusable. */
  void cancel(const void* owner);
  /** The bytes that `owner` writes have moved. */
  void relocate(const void* owner, uint8_t* local);
  /** Ends the stream for both sides. */
  void close();
  bool takeNotify(uint32_t notify);
  void dropNotifies() { std::fill_n(notifies_, kNotifies, 0); }

  /** Moves what can move, and says whether anything did. */
  bool serve();
  void watch(Sleeper& sleeper);

  bool refused() const { return refused_; }
  bool ended() const { return ended_; }

 private:
  struct Outgoing {
    Frame frame;
    Memory payload;
    size_t sent = 0;
    bool pending = false;
  };

  DirectAccess* directAccess() const;
  bool transmit(Stream& stream);
  bool accessDirectly(DirectAccess& direct);
  bool receiveHeader(Stream& stream);
  bool receivePayload(Stream& stream);
  bool resolve(const Frame& frame, Memory& found);
  void refuse();
  void expect(Memory target, const Frame& how);
  void finishIncoming();

  const std::shared_ptr<NamedStream> stream_;
  std::unordered_map<uint32_t, Memory> exposed_;
  uint64_t notifies_[kNotifies] = {};

  const void* owner_ = nullptr;
  uint8_t* local_ = nullptr;
  Outgoing request_, reply_;
  bool awaitsReply_ = false;
  /** Where the rest of the request goes, if it needs no frame. */
  std::optional<RemoteAddress> remote_;
  /** The peer may not have applied a Write frame yet, which a direct access would overtake. */
  bool unfenced_ = false;

  /** Where the rest of the incoming payload goes; nowhere if `data` is null. */
  Memory incoming_;
  uint32_t incomingKey_ = 0;
  Kernel kernel_ = nullptr;
  size_t elementBytes_ = 1;
  bool incomingIsReply_ = false;

  bool refusing_ = false, refused_ = false, ended_ = false;
};

}  // namespace hcomm
