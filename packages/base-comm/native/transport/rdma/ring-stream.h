#pragma once

#include "rail-set.h"

namespace hcomm::rdma {

/** A stream that copies through its rails' rings. Record `n` travels on rail `n mod rails`. */
class RingStream : public Stream {
 public:
  explicit RingStream(std::shared_ptr<RailSet> set);
  ~RingStream() override { set_->shutDown(); }

  size_t write(const Bytes* parts, size_t count) override;
  Bytes peek(size_t least, size_t wanted) override;
  bool consume(size_t size) override;
  size_t read(uint8_t* into, size_t size, Stores stores) override;
  void shutDown() override { set_->shutDown(); }
  bool ended(Direction) const override { return ended_; }
  pollfd arm(Direction direction) override;
  void disarm(short events) override;

 protected:
  virtual void poll();
  /** The bytes taken of the offer that is next, or none yet. After 0 they come as records. */
  virtual std::optional<size_t> takeOffer(uint8_t* into, size_t size);

  /** The next record's rail, or null if that has no room. A record must then be sent on it. */
  Rail* nextOutgoing();
  size_t turnOf(uint64_t record) const { return record % rails_.size(); }

  const std::shared_ptr<RailSet> set_;
  const std::vector<std::shared_ptr<Rail>>& rails_;
  uint64_t sent_ = 0;
  bool ended_ = false;

 private:
  Record* nextIncoming();
  size_t readRecord(uint8_t* into, size_t size, Stores stores, bool takesOffers);
  void advance(Record& record, size_t size);
  void closeRecord();

  uint64_t received_ = 0;
  /** What `peek` has joined of several records. */
  std::vector<uint8_t> joined_;
  size_t begin_ = 0, end_ = 0;
  std::optional<Clock::time_point> peerGoneAt_;
};

}  // namespace hcomm::rdma
