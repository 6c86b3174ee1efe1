#include "array-stream.h"

#include "../../memory/mapping.h"

namespace hcomm::rdma {

/** Below this, a copy costs less than the round trip of an offer. */
constexpr size_t kLeastOfferedBytes = 64 * 1024;
/** Less is copied sooner than its registration is found. */
constexpr size_t kLeastRegisteredBytes = 4096;
/** As on shared memory. */
constexpr size_t kMostEagerBytes = 256 * 1024;
/** Enough to hide that round trip, and less than any device's longest message. */
constexpr size_t kMostBytesPerRail = 4 << 20;

ArrayStream::ArrayStream(std::shared_ptr<RailSet> set, bool eager)
    : RingStream(std::move(set)),
      leastOffered_(std::max(kLeastOfferedBytes,
                             eager ? std::min(rails_[0]->windowBytes(), kMostEagerBytes) + 1 : 0)),
      mostOffered_(
          std::min<size_t>(kMostBytesPerRail * rails_.size(), 1 << (Record::kValueBits - 1))) {
  rendezvous = this;
  sharesCaches = false;
}

verbs::Sge ArrayStream::Registered::shareOf(size_t rail, size_t size) const {
  const size_t begin = size * rail / regions.size(), end = size * (rail + 1) / regions.size();
  return regions[rail]->part(bytes.data + begin, end - begin);
}

std::optional<ArrayStream::Registered> ArrayStream::find(Bytes bytes) const {
  const auto mapping = bytes.size >= kLeastRegisteredBytes ? Mapping::holding(bytes) : nullptr;
  if (!mapping) return {};
  Registered found{bytes, {}};
  for (const auto& rail : rails_) {
    const auto region = mapping->registration(rail->domain, [&](Bytes whole) {
      return Region::create(rail->domain, whole, Region::kArray);
    });
    if (!region) return {};
    found.regions.push_back(std::static_pointer_cast<Region>(region));
  }
  return found;
}

bool ArrayStream::post(Bytes head, Bytes data, bool) {
  if (data.size < leastOffered_) return false;
  auto source = find({data.data, std::min(data.size, mostOffered_)});
  Rail* const rail = source ? nextOutgoing() : nullptr;
  if (!rail) return false;
  source_ = std::move(source);
  cancelled_ = false;
  rails_[0]->answered.reset();
  rail->send(Record::kOffer, source_->bytes.size, &head, 1, 0);
  return true;
}

std::optional<size_t> ArrayStream::complete() {
  poll();
  const std::optional<uint32_t> accepted = rails_[0]->answered;
  if (!accepted || !sendAll(std::min<size_t>(*accepted, source_->bytes.size))) return {};
  if (!set_->delivered()) {
    // A reader that has all it needs may leave before its acknowledgement has got through.
    if (!ended_ || set_->failed()) return {};
    abort();
  }
  source_.reset();
  return std::exchange(given_, {});
}

bool ArrayStream::sendAll(size_t accepted) {
  if (accepted > 0) {
    if (given_) return true;
    // The reader's receives must be used up even after a cancellation.
    given_ = cancelled_ ? 0 : accepted;
    for (size_t i = 0; i < rails_.size(); i++) rails_[i]->sendArray(source_->shareOf(i, *given_));
    return true;
  }
  const Bytes all = source_->bytes;
  for (given_ = given_.value_or(0); *given_ < all.size && !cancelled_;) {
    const Region& region = *source_->regions[turnOf(sent_)];
    Rail* const rail = nextOutgoing();
    if (!rail) return false;
    const size_t size = std::min(all.size - *given_, rail->recordBytes());
    rail->sendInPlace(region.part(all.data + *given_, size));
    *given_ += size;
  }
  return true;
}

void ArrayStream::cancel() {
  cancelled_ = true;
  if (!given_) return;
  // What a device has been given cannot be taken back, but it goes without the reader's help.
  set_->settle();
  if (!set_->delivered()) abort();
}

void ArrayStream::abort() {
  if (!target_ && (!given_ || set_->delivered())) return;
  for (const auto& rail : rails_) rail->stop();
  target_.reset();
  poll();
}

std::optional<size_t> ArrayStream::takeOffer(uint8_t* into, size_t size) {
  if (!target_) {
    if (!ended_) target_ = find({into, size});
    if (!target_) return RingStream::takeOffer(into, size);
    for (size_t i = 0; i < rails_.size(); i++) rails_[i]->receiveArray(target_->shareOf(i, size));
    rails_[0]->answer(size);
  }
  poll();
  size_t received = 0;
  for (const auto& rail : rails_) {
    if (!rail->arrayBytes) return {};
    received += *rail->arrayBytes;
  }
  const Bytes target = target_->bytes;
  if (target.data != into || (received != 0 && received != target.size))
    return abort(), std::nullopt;
  target_.reset();
  return received;
}

}  // namespace hcomm::rdma
