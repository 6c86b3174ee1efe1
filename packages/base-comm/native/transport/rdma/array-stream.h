#pragma once

#include "ring-stream.h"

namespace hcomm::rdma {

/**
 * Moves mapped arrays with no copy. The writer offers a part of one. If the reader's target is such
 * an array too, it posts that as a receive. Otherwise it declines, and the device sends the bytes
 * from the array into the ring, where a reduction reads them.
 */
class ArrayStream final : public RingStream, Rendezvous {
 public:
  /** With `eager`, a short message that fits the ring never waits for its reader. */
  ArrayStream(std::shared_ptr<RailSet> set, bool eager);

  bool post(Bytes head, Bytes data, bool) override;
  std::optional<size_t> complete() override;
  void cancel() override;
  bool isPrivate(Bytes) const override { return false; }
  void abort() override;

 private:
  /** Bytes of an array, and its region for each rail. */
  struct Registered {
    Bytes bytes;
    std::vector<std::shared_ptr<Region>> regions;

    /** An even share of the first `size` bytes. */
    verbs::Sge shareOf(size_t rail, size_t size) const;
  };

  std::optional<size_t> takeOffer(uint8_t* into, size_t size) override;
  std::optional<Registered> find(Bytes bytes) const;
  bool sendAll(size_t accepted);

  const size_t leastOffered_, mostOffered_;
  std::optional<Registered> source_, target_;
  /** How much of the source the devices have been given, once the reader has answered. */
  std::optional<size_t> given_;
  bool cancelled_ = false;
};

}  // namespace hcomm::rdma
