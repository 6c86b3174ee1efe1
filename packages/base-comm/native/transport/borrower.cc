#include "borrower.h"

namespace hcomm::shm {

/** About 50 µs of copying, after which the executor looks at its other tasks. */
constexpr size_t kMostFetched = 512 * 1024;

Bytes Borrower::open(const Loan& loan) {
  const Reference reference = loan.reference;
  loan_ = &loan;
  taken_ = 0;
  if (recalled()) return {};
  if (reference.memory == kWritersProcess) {
    if (writer_) remote_ = reference;
  } else if (reference.size > 0) {
    mapped_ = Mapping::memoryOf(reference, writerId_);
  }
  if (mapped_) return {mapped_->data + reference.offset, reference.size};
  if (!hasRemote()) taken_ = kOutOfReach;
  return {};
}

uint64_t Borrower::close() {
  loan_ = nullptr;
  mapped_.reset();
  remote_ = {};
  return taken_;
}

bool Borrower::took(size_t size) {
  if (recalled()) return false;
  taken_ += size;
  return true;
}

size_t Borrower::fetch(uint8_t* into, size_t most) {
  const size_t size = std::min({most, remote_.size, kMostFetched});
  if (!writer_->read(into, remote_.offset, size)) {
    // Otherwise the writer would lend the same bytes for ever.
    if (taken_ == 0 && !recalled()) taken_ = kOutOfReach;
    return 0;
  }
  if (!took(size)) return 0;
  remote_.offset += size;
  remote_.size -= size;
  return size;
}

Bytes Borrower::fetchAhead() {
  if (!ahead_) ahead_.reset(new Piece);
  return {ahead_->bytes, fetch(ahead_->bytes, kPieceBytes)};
}

bool Borrower::recalled() const {
  std::atomic_thread_fence(std::memory_order_acquire);
  return loan_->recalled.load(std::memory_order_relaxed);
}

}  // namespace hcomm::shm
