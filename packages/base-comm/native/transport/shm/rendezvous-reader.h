#pragma once

#include "layout.h"
#include "peer-process.h"

namespace hcomm::shm {

/** The reader's side of a rendezvous. Bytes count as taken only if they were not cancelled
 * meanwhile. */
class RendezvousReader {
 public:
  explicit RendezvousReader(const Ends& ends) : writer_(ends.peerProcess), writerId_(ends.peerId) {}

  /** The bytes, if they are mapped here. */
  Bytes open(const RendezvousRequest& request);
  /** What the writer is to be told: the bytes taken, or `kUnreadable`. */
  uint64_t close();

  bool isOpen() const { return request_; }
  bool isMapped() const { return mapped_ != nullptr; }
  /** After mapped bytes were read. False if they do not count. */
  bool took(size_t size);

  /** Whether bytes are left that only the kernel can fetch. */
  bool hasRemote() const { return remote_.size > 0; }
  /** Copies some of those. After 0 it is to be closed, and the rest comes again. */
  size_t fetch(uint8_t* into, size_t most);
  /** Likewise, into a buffer of its own. */
  Bytes fetchAhead();

 private:
  struct alignas(kLine) Piece {
    uint8_t bytes[kPieceBytes];
  };

  bool cancelled() const;

  const std::shared_ptr<const PeerProcess> writer_;
  const uint64_t writerId_;
  const RendezvousRequest* request_ = nullptr;
  std::shared_ptr<SharedMemory> mapped_;
  Reference remote_{};
  uint64_t taken_ = 0;
  std::unique_ptr<Piece> ahead_;
};

}  // namespace hcomm::shm
