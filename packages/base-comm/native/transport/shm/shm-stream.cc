#include "shm-stream.h"

#include <sys/socket.h>

#include <cerrno>

#include "../../system/system.h"
#include "queues.h"
#include "rendezvous-reader.h"

namespace hcomm {
namespace {

using namespace shm;

class ShmStream final : public Stream, Rendezvous, ShortMessages {
 public:
  ShmStream(std::shared_ptr<SharedMemory> memory, size_t ringBytes, int side, Descriptor doorbell,
            bool eager, const Ends& ends)
      : memory_(std::move(memory)),
        doorbell_(std::move(doorbell)),
        leastRendezvous_(eager ? ringBytes + 1 : kLeastRendezvousBytes),
        pool_(memory_->data + poolOffset(ringBytes), ringBytes / kRunsPerRing, side),
        in_(queueOf(side), memory_->data + kRingsOffset + side * ringBytes, ringBytes, pool_),
        out_(queueOf(1 - side), memory_->data + kRingsOffset + (1 - side) * ringBytes, ringBytes,
             pool_),
        peerGone_(doorbell_.get() < 0),
        reader_(ends),
        ownId_(ends.ownId) {
    rendezvous = this;
    shortMessages = this;
  }

  size_t write(const Bytes* parts, size_t count) override {
    // Parts are cut only at multiples of a line, so no header or element is ever split.
    size_t inlineParts = 0, inlineSize = 0, runSize = 0;
    while (inlineParts < count && inlineSize + parts[inlineParts].size <= kInlineBytes) {
      inlineSize += parts[inlineParts++].size;
    }
    for (size_t i = inlineParts; i < count; i++) runSize += parts[i].size;
    runSize = out_.cut(runSize);
    const std::optional<Run> run = out_.reserve(runSize);
    if (!run) return 0;

    StoreChooser& stores = chooserFor(*run);
    for (size_t i = inlineParts, at = 0; at < runSize; at += parts[i++].size) {
      stores.copy(run->data + at, parts[i].data, std::min(runSize - at, parts[i].size));
    }
    // The reader polls the slot, so its line is filled in one burst.
    uint8_t gathered[kInlineBytes] = {};
    for (size_t i = 0, at = 0; i < inlineParts; at += parts[i++].size) {
      std::memcpy(gathered + at, parts[i].data, parts[i].size);
    }
    std::memcpy(out_.nextSlot().bytes, gathered, kInlineBytes);
    postSlot(runSize << kRunShift | inlineSize, *run);
    return inlineSize + runSize;
  }

  Attempt writeShort(const Envelope& envelope, const uint8_t* payload) override {
    const size_t runSize = inRing(envelope.size);
    const std::optional<Run> run = out_.reserve(runSize);
    if (!run) return Attempt::kSlowPath;
    Slot& slot = out_.nextSlot();
    if (runSize > 0) {
      chooserFor(*run).copy(run->data, payload, runSize);
    } else {
      copy(slot.bytes + sizeof envelope, payload, envelope.size);
    }
    std::memcpy(slot.bytes, &envelope, sizeof envelope);
    postSlot(sizesOfShort(envelope.size), *run);
    flush();
    lastCallWritten_ = envelope.call;
    return Attempt::kDone;
  }

  Attempt peekShort(const Envelope& envelope, const uint8_t*& payload) override {
    if (current_.size > 0 || reader_.isOpen()) return Attempt::kSlowPath;
    const Slot& slot = in_.nextSlot();
    const uint64_t tag = slot.tag.load(std::memory_order_acquire);
    if (!in_.isPosted(tag)) return Attempt::kNotYet;
    const Bytes run = in_.runOf(tag);
    if (static_cast<uint32_t>(tag) != sizesOfShort(envelope.size) || !run.data ||
        std::memcmp(slot.bytes, &envelope, sizeof envelope) != 0) {
      return Attempt::kSlowPath;
    }
    payload = inRing(envelope.size) > 0 ? run.data : slot.bytes + sizeof envelope;
    peeked_ = tag;
    exchanges_ = envelope.call == lastCallWritten_;
    return Attempt::kDone;
  }

  Attempt readShort(const Envelope& envelope, uint8_t* into) override {
    const uint8_t* payload;
    const Attempt attempt = peekShort(envelope, payload);
    if (attempt != Attempt::kDone) return attempt;
    copy(into, payload, envelope.size);
    consumeShort();
    return attempt;
  }

  void consumeShort() override {
    // The peer of an exchange will not look at the next slot before it has made its next call.
    if (exchanges_) out_.claimNextSlot();
    in_.open(peeked_);
    closeSlot();
    flush();
  }

  bool post(Bytes head, Bytes data, bool byKernel) override {
    if (data.size < leastRendezvous_ || head.size > sizeof RendezvousRequest::head) return false;
    std::optional<Reference> reference = Mapping::referenceTo(data, ownId_);
    if (!reference &&
        (singleCopy == SingleCopy::kAuto ? byKernel : singleCopy == SingleCopy::kAlways))
      reference = {kWritersProcess, uintptr_t(data.data), data.size};
    if (!reference || reference->memory == lastUnreadable(*reference)) return false;
    const std::optional<Run> none = out_.reserve(0);
    if (!none) return false;
    posted_ = *reference;
    RendezvousRequest& request = out_.nextSlot().request;
    std::memcpy(request.head, head.data, head.size);
    request.reference = posted_;
    request.cancelled.store(false, std::memory_order_relaxed);
    postSlot(kRendezvous | head.size, *none);
    return true;
  }

  std::optional<size_t> complete() override {
    if (!out_.allTaken()) return {};
    const uint64_t taken = out_.queue.rendezvousTaken.load(std::memory_order_relaxed);
    if (taken <= posted_.size) return taken;
    lastUnreadable(posted_) = posted_.memory;
    return 0;
  }

  void cancel() override {
    out_.lastSlot().request.cancelled.store(true);
    // Whoever reads what the owner writes next also sees the flag.
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }

  bool isPrivate(Bytes array) const override {
    return posted_.memory == kWritersProcess && posted_.offset - uintptr_t(array.data) < array.size;
  }

  Bytes peek(size_t least, size_t) override {
    if (!hasBytes()) return {};
    if (current_.size == 0) {
      current_ = reader_.fetchAhead();
      if (current_.size == 0) return closeSlot(), Bytes{};
    }
    if (current_.size >= least) return current_;
    corrupt_ = true;
    return {};
  }

  bool consume(size_t size) override {
    if (reader_.isMapped() && following_.size == 0 && !reader_.took(size))
      return closeSlot(), false;
    current_ = {current_.data + size, current_.size - size};
    if (current_.size == 0) current_ = std::exchange(following_, {});
    if (current_.size == 0 && !reader_.hasRemote()) closeSlot();
    return true;
  }

  size_t read(uint8_t* into, size_t size, Stores stores) override {
    if (!hasBytes()) return 0;
    return current_.size == 0 ? takeRemote(into, size) : takeMapped(into, size, stores);
  }

  // A fence here would wait for the peer's core on every message. Without one, a peer that falls
  // asleep at this very moment is missed, and finds out by itself through `hasPendingEvent`.
  void flush() override {
    const uint32_t wakeups = std::exchange(wakeups_, 0);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if ((out_.queue.asleep.load(std::memory_order_relaxed) & wakeups) &&
        out_.queue.asleep.exchange(0)) {
      send(doorbell_.get(), "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
  }

  void shutDown() override { shutdown(doorbell_.get(), SHUT_WR); }

  pollfd arm(Direction direction) override {
    in_.queue.asleep.fetch_or(direction);
    std::atomic_thread_fence(std::memory_order_seq_cst);
    progressAtArming_ = peerProgress();
    return {doorbell_.get(), POLLIN, 0};
  }

  bool hasPendingEvent() const override { return peerProgress() != progressAtArming_; }

  void disarm(short events) override {
    in_.queue.asleep.store(0, std::memory_order_relaxed);
    if (events == 0) return;
    char rings[64];
    const ssize_t got = recv(doorbell_.get(), rings, sizeof rings, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) peerGone_ = true;
  }

  bool ended(Direction) const override { return peerGone_ || corrupt_; }

 private:
  Queue& queueOf(int side) const {
    return reinterpret_cast<Queue*>(memory_->data + kQueuesOffset)[side];
  }

  StoreChooser& chooserFor(Run run) { return run.buffer ? intoPool_ : intoRing_; }

  void postSlot(uint64_t sizes, Run run) {
    out_.post(sizes, run);
    wakeups_ |= kIncoming;
  }

  uint64_t& lastUnreadable(Reference reference) {
    return unreadable_[reference.memory == kWritersProcess];
  }

  /** Changes whenever the peer posts the next slot or frees one. */
  std::pair<uint64_t, uint64_t> peerProgress() const {
    return {in_.nextSlot().tag.load(std::memory_order_relaxed),
            out_.queue.slotsTaken.load(std::memory_order_relaxed)};
  }

  bool openSlot() {
    const Slot& slot = in_.nextSlot();
    const uint64_t tag = slot.tag.load(std::memory_order_acquire);
    if (!in_.isPosted(tag)) return false;
    const size_t inlineSize = tag & (kRendezvous - 1);
    const Bytes run = in_.runOf(tag);
    if (inlineSize > kInlineBytes || !run.data) {
      corrupt_ = true;
      return false;
    }
    in_.open(tag);
    current_ = {slot.bytes, inlineSize};
    following_ = run;
    if (tag & kRendezvous) following_ = reader_.open(slot.request);
    if (inlineSize == 0) current_ = std::exchange(following_, {});
    if (current_.size > 0 || reader_.hasRemote()) return true;
    return closeSlot(), false;
  }

  bool hasBytes() { return current_.size > 0 || reader_.hasRemote() || openSlot(); }

  size_t takeMapped(uint8_t* into, size_t size, Stores stores) {
    size = std::min({size, current_.size, kPieceBytes});
    (reader_.isMapped() ? copyFromArray : copy)(into, current_.data, size, stores);
    return consume(size) ? size : 0;
  }

  size_t takeRemote(uint8_t* into, size_t size) {
    size = reader_.fetch(into, size);
    if (size == 0 || !reader_.hasRemote()) closeSlot();
    return size;
  }

  void closeSlot() {
    const bool inPlace = reader_.isOpen();
    if (inPlace) in_.queue.rendezvousTaken.store(reader_.close(), std::memory_order_relaxed);
    in_.close();
    current_ = {};
    wakeups_ |= kOutgoing;
    // A rendezvous may end without a byte having moved, and then nobody else would flush.
    if (inPlace) flush();
  }

  const std::shared_ptr<SharedMemory> memory_;
  const Descriptor doorbell_;
  const size_t leastRendezvous_;
  BufferPool pool_;
  QueueReader in_;
  QueueWriter out_;

  /** What is left of the open slot. */
  Bytes current_, following_;
  uint64_t peeked_ = 0;
  uint32_t lastCallWritten_ = 0;
  bool exchanges_ = false;
  /** The peer's directions that can move since the last flush. */
  uint32_t wakeups_ = 0;
  bool peerGone_, corrupt_ = false;
  std::pair<uint64_t, uint64_t> progressAtArming_;
  StoreChooser intoRing_, intoPool_;

  /** The last rendezvous that this side posted. */
  Reference posted_{};
  /** The last mapped memory that the peer could not read, and this process if it could not. */
  uint64_t unreadable_[2] = {};
  RendezvousReader reader_;
  const uint64_t ownId_;
};

}  // namespace

size_t shmStreamBytes(size_t ringBytes) {
  return poolOffset(ringBytes) + kPoolBuffers * (ringBytes / kRunsPerRing);
}

std::unique_ptr<Stream> makeShmStream(std::shared_ptr<SharedMemory> memory, int side,
                                      Descriptor doorbell, bool eager, const Ends& ends) {
  for (size_t ring = kSmallestRing; ring <= kLargestRing; ring *= 2) {
    if (memory->size - shmStreamBytes(ring) >= sys::kMemoryGranule) continue;
    return std::make_unique<ShmStream>(std::move(memory), ring, side & 1, std::move(doorbell),
                                       eager, ends);
  }
  return nullptr;
}

}  // namespace hcomm
