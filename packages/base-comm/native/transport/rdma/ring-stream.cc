#include "ring-stream.h"

namespace hcomm::rdma {

/** A device acknowledges a record a moment before it shows its completion. */
constexpr std::chrono::milliseconds kLastCompletion{2};
/** After this much, the executor looks at its other tasks. */
constexpr size_t kTurnBytes = 256 * 1024;

RingStream::RingStream(std::shared_ptr<RailSet> set) : set_(std::move(set)), rails_(set_->rails) {}

void RingStream::poll() {
  const bool gone = peerGoneAt_ && Clock::now() > *peerGoneAt_ + kLastCompletion;
  for (const auto& rail : rails_) rail->poll();
  if (ended_ || !(gone || set_->failed())) return;
  ended_ = true;
  for (const auto& rail : rails_) rail->poll();
  set_->shutDown();
}

Rail* RingStream::nextOutgoing() {
  Rail& rail = *rails_[turnOf(sent_)];
  if (!rail.maySend()) poll();
  if (!rail.maySend() || ended_) return nullptr;
  sent_++;
  return &rail;
}

size_t RingStream::write(const Bytes* parts, size_t count) {
  size_t total = 0, taken = 0;
  for (size_t i = 0; i < count; i++) total += parts[i].size;
  while (taken < std::min(total, kTurnBytes)) {
    Rail* const rail = nextOutgoing();
    if (!rail) break;
    taken += rail->send(Record::kData, 0, parts, count, taken);
  }
  return taken;
}

Record* RingStream::nextIncoming() {
  std::deque<Record>& arrived = rails_[turnOf(received_)]->arrived;
  if (arrived.empty()) poll();
  return arrived.empty() ? nullptr : &arrived.front();
}

Bytes RingStream::peek(size_t least, size_t) {
  if (begin_ == end_) {
    const Record* const record = nextIncoming();
    if (!record) return {};
    if (record->payload.size >= std::max<size_t>(least, 1)) return record->payload;
  }
  if (end_ - begin_ < least) {
    if (joined_.size() < least) joined_.resize(least);
    std::memmove(joined_.data(), joined_.data() + begin_, end_ - begin_);
    for (end_ -= std::exchange(begin_, 0); end_ < least;) {
      const size_t got = readRecord(joined_.data() + end_, least - end_, kCached, false);
      if (got == 0) return {};
      end_ += got;
    }
  }
  return {joined_.data() + begin_, end_ - begin_};
}

bool RingStream::consume(size_t size) {
  if (begin_ < end_) {
    begin_ += size;
  } else if (size > 0) {
    advance(*nextIncoming(), size);
  }
  return true;
}

size_t RingStream::read(uint8_t* into, size_t size, Stores stores) {
  if (begin_ == end_) return readRecord(into, size, stores, true);
  size = std::min(size, end_ - begin_);
  std::memcpy(into, joined_.data() + begin_, size);
  begin_ += size;
  return size;
}

size_t RingStream::readRecord(uint8_t* into, size_t size, Stores stores, bool takesOffers) {
  while (Record* const record = nextIncoming()) {
    if (record->payload.size > 0 || record->kind == Record::kData) {
      const size_t taken = std::min(size, record->payload.size);
      copy(into, record->payload.data, taken, stores);
      advance(*record, taken);
      return taken;
    }
    const std::optional<size_t> taken =
        takeOffer(into, takesOffers ? std::min<size_t>(size, record->value) : 0);
    if (!taken) break;
    closeRecord();
    if (*taken > 0) return *taken;
  }
  return 0;
}

std::optional<size_t> RingStream::takeOffer(uint8_t*, size_t) {
  rails_[0]->answer(0);
  return 0;
}

void RingStream::advance(Record& record, size_t size) {
  record.payload = {record.payload.data + size, record.payload.size - size};
  if (record.payload.size == 0 && record.kind == Record::kData) closeRecord();
}

void RingStream::closeRecord() {
  Rail& rail = *rails_[turnOf(received_++)];
  rail.release(rail.arrived.front());
  rail.arrived.pop_front();
}

pollfd RingStream::arm(Direction) {
  for (const auto& rail : rails_) rail->arm();
  return {set_->eventDescriptor(), POLLIN, 0};
}

void RingStream::disarm(short events) {
  if (events == 0) return;
  for (const auto& rail : rails_) rail->takeEvents();
  if (!peerGoneAt_ && set_->peerGone()) peerGoneAt_ = Clock::now();
}

}  // namespace hcomm::rdma
