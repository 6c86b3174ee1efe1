#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <optional>

#include "../stream.h"
#include "device.h"

namespace hcomm::rdma {

using Clock = std::chrono::steady_clock;

/** How the user's memory may be used. An encrypted stream has only its rings. */
enum class Mode { kRings, kArrays, kAccess };

/** What a peer needs to know of a rail. */
struct RailAddress {
  uint32_t lid, mtu, ringQp, arrayQp, psn, slotBytes, window;
};

/** The way to the peer's port. */
struct Path {
  std::array<uint8_t, 16> gid;
  uint8_t gidIndex;
  bool global;
  uint8_t trafficClass, serviceLevel, timeout, retryCount;
};

/** One SEND into a slot of the peer's ring. Its kind and value travel as immediate data. */
struct Record {
  enum Kind : uint32_t { kData, kOffer, kGrant, kCredit, kAnswer };
  static constexpr int kValueBits = 28;

  Kind kind;
  uint32_t value;
  Bytes payload;
  uint32_t slot;
};

/**
 * A stream's share of one port: a reliable connection with a registered ring of slots in each
 * direction. The receiver posts every buffer, so the peer needs no key, and can write nowhere else.
 * A record is sent only on credit, so the peer's device takes it without help from its process.
 */
class Rail {
 public:
  /** Throws `std::runtime_error`, like `connect`. The stream has `rails` of these. */
  Rail(const std::string& device, uint8_t port, Mode mode, size_t rails);

  const RailAddress& address() const { return own_; }
  void connect(const RailAddress& peer, const Path& path);

  /** Takes in all completions, and sends what is owed. */
  void poll();
  /** The next completion makes `eventDescriptor` readable, until `takeEvents`. */
  void arm();
  void takeEvents();
  int eventDescriptor() const { return events_->fd; }

  bool maySend() const { return credits_ > 0 && hasRoom(); }
  size_t recordBytes() const { return std::min(own_.slotBytes, peer_.slotBytes); }
  size_t windowBytes() const { return recordBytes() * peer_.window; }
  /** Copies at most `recordBytes` of `parts`, after the first `skipped`, and returns how many. */
  size_t send(Record::Kind kind, uint32_t value, const Bytes* parts, size_t count, size_t skipped);
  void sendInPlace(verbs::Sge payload);
  /** Frees the slot of a record that has arrived. */
  void release(const Record& record);

  // A second queue pair carries arrays, since the receives of the first are taken by the ring.
  /** Replies to an offer, with the bytes that `receiveArray` awaits on all rails. */
  void answer(uint32_t bytes);
  void sendArray(verbs::Sge source);
  void receiveArray(verbs::Sge target);

  /** An RDMA WRITE of a prefix of `bytes`, whose size it returns. */
  size_t put(RemoteAddress to, Bytes bytes);
  /** An RDMA READ of a prefix. Ask again until it is there; it stays until the rail is next used.
   */
  Bytes get(RemoteAddress from, size_t size);

  /** Once it returns, the device touches none of this rail's memory. */
  void stop();

  // Any thread may call these.
  /** Whether the peer's device has all data that was sent. It fails a rail that takes too long. */
  bool delivered();
  bool failed() const { return status_ != verbs::kSuccess; }
  bool refused() const { return status_ == verbs::kRemoteAccessError; }

  const Mode mode;
  const std::shared_ptr<Domain> domain;
  std::deque<Record> arrived, grants;
  /** The peer's reply to the last offer, and the size of the last array that came. */
  std::optional<uint32_t> answered, arrayBytes;

 private:
  struct Pages {
    explicit Pages(size_t size);
    ~Pages();
    uint8_t* data;
    size_t size;
  };

  Owned<verbs::Cq> createCq(uint32_t entries);
  Owned<verbs::Qp> createQp(uint32_t sends, uint32_t receives);
  uint8_t* sendSlot() const { return pages_.data + posted_ % own_.window * own_.slotBytes; }
  uint8_t* receiveSlot(uint32_t slot) const;
  bool hasRoom() const { return posted_ - completed_ < own_.window && !reading_ && !failed(); }
  void post(verbs::Opcode opcode, verbs::Sge local, uint32_t immediate, RemoteAddress remote = {});
  void postSend(verbs::Qp* qp, verbs::SendWr request, verbs::Sge local);
  void postReceive(verbs::Qp* qp, uint64_t id, verbs::Sge target);
  void repost(uint32_t slot);
  void sendOwed();
  void takeReceive(const verbs::Wc& completion);
  void reapSends();
  void fail(int status);

  const uint8_t port_;
  RailAddress own_, peer_{};
  /** The slots to send from, and then those to receive into. */
  const Pages pages_;
  const std::shared_ptr<Region> region_;
  const Owned<verbs::CompChannel> events_;
  const Owned<verbs::Cq> sends_, receives_;
  Owned<verbs::Qp> ring_, arrays_;

  uint32_t credits_ = 0, creditsOwed_ = 0;
  std::optional<uint32_t> answerOwed_;
  /** The size of the READ that holds the send slots. */
  size_t reading_ = 0;
  Clock::duration patience_{};

  /** Held from taking a send's completion until it is counted. */
  std::mutex reaping_;
  std::optional<Clock::time_point> silentSince_;
  std::atomic<uint64_t> posted_{0}, completed_{0}, lastData_{0};
  std::atomic<bool> sendingArray_{false};
  /** Of the first completion that failed. */
  std::atomic<int> status_{verbs::kSuccess};
};

}  // namespace hcomm::rdma
