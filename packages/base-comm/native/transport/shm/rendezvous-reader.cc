#include "rendezvous-reader.h"

namespace hcomm::shm {

/** About 50 µs of copying, after which the executor looks at its other tasks. */
constexpr size_t kMostFetched = 512 * 1024;

Bytes RendezvousReader::open(const RendezvousRequest& request) {
  const Reference reference = request.reference;
  request_ = &request;
  taken_ = 0;
  if (cancelled()) return {};
  if (reference.memory == kWritersProcess) {
    if (writer_) remote_ = reference;
  } else if (reference.size > 0) {
    mapped_ = Mapping::memoryOf(reference, writerId_);
  }
  if (mapped_) return {mapped_->data + reference.offset, reference.size};
  if (!hasRemote()) taken_ = kUnreadable;
  return {};
}

uint64_t RendezvousReader::close() {
  request_ = nullptr;
  mapped_.reset();
  remote_ = {};
  return taken_;
}

bool RendezvousReader::took(size_t size) {
  if (cancelled()) return false;
  taken_ += size;
  return true;
}

size_t RendezvousReader::fetch(uint8_t* into, size_t most) {
  const size_t size = std::min<size_t>({most, remote_.size, kMostFetched});
  if (!writer_->read(into, remote_.offset, size)) {
    // Otherwise the writer would post the same bytes for ever.
    if (taken_ == 0 && !cancelled()) taken_ = kUnreadable;
    return 0;
  }
  if (!took(size)) return 0;
  remote_.offset += size;
  remote_.size -= size;
  return size;
}

Bytes RendezvousReader::fetchAhead() {
  if (!ahead_) ahead_.reset(new Piece);
  return {ahead_->bytes, fetch(ahead_->bytes, kPieceBytes)};
}

bool RendezvousReader::cancelled() const {
  std::atomic_thread_fence(std::memory_order_acquire);
  return request_->cancelled.load(std::memory_order_relaxed);
}

}  // namespace hcomm::shm
