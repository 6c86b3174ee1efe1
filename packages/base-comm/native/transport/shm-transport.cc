#include "shm-transport.h"

#include <sys/socket.h>

#include <cerrno>

#include "borrower.h"
#include "shm-queues.h"

namespace hcomm {
namespace {

using namespace shm;

class ShmTransport final : public Transport {
 public:
  ShmTransport(std::shared_ptr<SharedMemory> memory, size_t ringBytes, int side,
               Descriptor doorbell, bool eager, const Ends& ends)
      : memory_(std::move(memory)),
        doorbell_(std::move(doorbell)),
        leastLent_(eager ? ringBytes + 1 : kLeastLentBytes),
        shuttles_(memory_->data + shuttlesOffset(ringBytes), ringBytes / kRunsPerRing, side),
        in_(queueOf(side), memory_->data + kRingsOffset + side * ringBytes, ringBytes, shuttles_),
        out_(queueOf(1 - side), memory_->data + kRingsOffset + (1 - side) * ringBytes, ringBytes,
             shuttles_),
        peerGone_(doorbell_.get() < 0),
        chooser_(out_.queue.costs, in_.queue.costs),
        borrower_(ends),
        ownId_(ends.ownId) {}

  void announce(size_t messageBytes, Occasion occasion) override {
    announced_ = messageBytes;
    passage_ = chooser_.choose(messageBytes, occasion);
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
    const auto fill = [&] {
      for (size_t i = inlineParts, at = 0; at < runSize; at += parts[i++].size) {
        stores.copy(run->data + at, parts[i].data, std::min(runSize - at, parts[i].size));
      }
      return runSize;
    };
    passage_.writing ? passage_.writing->time(announced_, fill) : fill();
    // The reader polls the slot, so its line is filled in one burst.
    uint8_t gathered[kInlineBytes] = {};
    for (size_t i = 0, at = 0; i < inlineParts; at += parts[i++].size) {
      std::memcpy(gathered + at, parts[i].data, parts[i].size);
    }
    std::memcpy(out_.nextSlot().bytes, gathered, kInlineBytes);
    post(runSize << kRunShift | (runSize >= kLeastLentBytes ? timedBit() : 0) | inlineSize, *run);
    out_.claimNextRun(*run, runSize);
    return inlineSize + runSize;
  }

  Attempt writeWhole(const Envelope& envelope, const uint8_t* payload, bool mayLend) override {
    const size_t runSize = inRing(envelope.size);
    if (mayLend && runSize >= leastLent_ &&
        (singleCopy == SingleCopy::kAlways || Mapping::referenceTo({payload, runSize}, ownId_))) {
      return Attempt::kUnusual;
    }
    const std::optional<Run> run = out_.reserve(runSize);
    if (!run) return Attempt::kUnusual;
    Slot& slot = out_.nextSlot();
    if (runSize > 0) {
      chooserFor(*run).copy(run->data, payload, runSize);
    } else if (envelope.size > 0) {
      std::memcpy(slot.bytes + sizeof envelope, payload, envelope.size);
    }
    std::memcpy(slot.bytes, &envelope, sizeof envelope);
    post(sizesOfWhole(envelope.size), *run);
    flush();
    out_.claimNextRun(*run, runSize);
    lastCallWritten_ = envelope.call;
    return Attempt::kDone;
  }

  Attempt peekWhole(const Envelope& envelope, const uint8_t*& payload) override {
    if (current_.size > 0 || borrower_.isOpen()) return Attempt::kUnusual;
    const Slot& slot = in_.nextSlot();
    const uint64_t tag = slot.tag.load(std::memory_order_acquire);
    if (!in_.isPosted(tag)) return Attempt::kNotYet;
    const Bytes run = in_.runOf(tag);
    if (static_cast<uint32_t>(tag) != sizesOfWhole(envelope.size) || !run.data ||
        std::memcmp(slot.bytes, &envelope, sizeof envelope) != 0) {
      return Attempt::kUnusual;
    }
    payload = inRing(envelope.size) > 0 ? run.data : slot.bytes + sizeof envelope;
    peeked_ = tag;
    exchanges_ = envelope.call == lastCallWritten_;
    return Attempt::kDone;
  }

  void consumeWhole(size_t) override {
    // The peer of an exchange will not look at the next slot before it has made its next call.
    if (exchanges_) out_.claimNextSlot();
    in_.open(peeked_);
    closeSlot();
    flush();
  }

  bool lend(Bytes head, Bytes data) override {
    if (data.size < leastLent_ || head.size > sizeof Loan::head) return false;
    std::optional<Reference> reference = Mapping::referenceTo(data, ownId_);
    if (!reference && data.size >= passage_.leastSingle)
      reference = {kWritersProcess, uintptr_t(data.data), data.size};
    if (!reference || reference->memory == lastOutOfReach(*reference)) return false;
    const std::optional<Run> none = out_.reserve(0);
    if (!none) return false;
    lent_ = *reference;
    lentFrom_ = data.data;
    Loan& loan = out_.nextSlot().loan;
    std::memcpy(loan.head, head.data, head.size);
    loan.reference = lent_;
    loan.recalled.store(false, std::memory_order_relaxed);
    post(kLends | (lent_.memory == kWritersProcess ? timedBit() : 0) | head.size, *none);
    return true;
  }

  std::optional<size_t> endLoan() override {
    if (!out_.allTaken()) return {};
    const uint64_t taken = out_.queue.loanTaken.load(std::memory_order_relaxed);
    if (taken <= lent_.size) return taken;
    lastOutOfReach(lent_) = lent_.memory;
    return 0;
  }

  void recall() override {
    out_.lastSlot().loan.recalled.store(true);
    // Whoever reads what the owner writes next also sees the flag.
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }

  bool lendsPrivately(Bytes array) const override {
    return lent_.memory == kWritersProcess && lent_.offset - uintptr_t(array.data) < array.size;
  }

  Bytes peek(size_t least, size_t) override {
    if (!hasBytes()) return {};
    if (current_.size == 0) {
      current_ = borrower_.fetchAhead();
      if (current_.size == 0) return closeSlot(), Bytes{};
    }
    if (current_.size >= least) return current_;
    corrupt_ = true;
    return {};
  }

  bool consume(size_t size) override {
    if (borrower_.isMapped() && following_.size == 0 && !borrower_.took(size))
      return closeSlot(), false;
    current_ = {current_.data + size, current_.size - size};
    if (current_.size == 0) current_ = std::exchange(following_, {});
    if (current_.size == 0 && !borrower_.hasRemote()) closeSlot();
    return true;
  }

  size_t read(uint8_t* into, size_t size, size_t messageBytes, Stores stores) override {
    if (!hasBytes()) return 0;
    const bool remote = current_.size == 0;
    const auto take = [&] {
      return remote ? takeRemote(into, size) : takeMapped(into, size, stores);
    };
    if (!timed_) return take();
    return (remote ? in_.queue.costs.fromProcess
                   : in_.queue.costs.fromRing)[sizeClassOf(messageBytes)]
        .time(messageBytes, take);
  }

  // A fence here would wait for the peer's core on every message. Without one, a peer that falls
  // asleep at this very moment is missed, and finds the news itself through `stirred`.
  void flush() override {
    const uint32_t news = std::exchange(news_, 0);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if ((out_.queue.asleep.load(std::memory_order_relaxed) & news) &&
        out_.queue.asleep.exchange(0)) {
      send(doorbell_.get(), "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
  }

  void shutDown() override { shutdown(doorbell_.get(), SHUT_WR); }

  pollfd arm(Direction direction) override {
    in_.queue.asleep.fetch_or(direction);
    std::atomic_thread_fence(std::memory_order_seq_cst);
    marksAtArming_ = peersMarks();
    return {doorbell_.get(), POLLIN, 0};
  }

  bool stirred() const override { return peersMarks() != marksAtArming_; }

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

  StoreChooser& chooserFor(Run run) { return run.shuttle ? intoShuttle_ : intoRing_; }
  uint64_t timedBit() const { return passage_.writing ? kTimed : 0; }

  void post(uint64_t sizes, Run run) {
    out_.post(sizes, run);
    news_ |= kIncoming;
  }

  uint64_t& lastOutOfReach(Reference reference) {
    return outOfReach_[reference.memory == kWritersProcess];
  }

  /** Changes whenever the peer posts the next slot or frees one. */
  std::pair<uint64_t, uint64_t> peersMarks() const {
    return {in_.nextSlot().tag.load(std::memory_order_relaxed),
            out_.queue.slotsTaken.load(std::memory_order_relaxed)};
  }

  bool openSlot() {
    const Slot& slot = in_.nextSlot();
    const uint64_t tag = slot.tag.load(std::memory_order_acquire);
    if (!in_.isPosted(tag)) return false;
    const size_t inlineSize = tag & (kTimed - 1);
    const Bytes run = in_.runOf(tag);
    if (inlineSize > kInlineBytes || !run.data) {
      corrupt_ = true;
      return false;
    }
    in_.open(tag);
    current_ = {slot.bytes, inlineSize};
    following_ = run;
    timed_ = tag & kTimed;
    if (tag & kLends) following_ = borrower_.open(slot.loan);
    if (inlineSize == 0) current_ = std::exchange(following_, {});
    if (current_.size > 0 || borrower_.hasRemote()) return true;
    return closeSlot(), false;
  }

  bool hasBytes() { return current_.size > 0 || borrower_.hasRemote() || openSlot(); }

  size_t takeMapped(uint8_t* into, size_t size, Stores stores) {
    size = std::min({size, current_.size, kPieceBytes});
    // What was just lent is in the peer's cache, like the ring, unless it is too large.
    const bool wasLent = stores == kCached && uintptr_t(into) - uintptr_t(lentFrom_) < lent_.size;
    if (wasLent) {
      overLoan_.copy(into, current_.data, size);
    } else {
      (borrower_.isMapped() ? copyFromArray : copy)(into, current_.data, size, stores);
    }
    return consume(size) ? size : 0;
  }

  size_t takeRemote(uint8_t* into, size_t size) {
    size = borrower_.fetch(into, size);
    if (size == 0 || !borrower_.hasRemote()) closeSlot();
    return size;
  }

  void closeSlot() {
    const bool lent = borrower_.isOpen();
    if (lent) in_.queue.loanTaken.store(borrower_.close(), std::memory_order_relaxed);
    in_.close();
    current_ = {};
    news_ |= kOutgoing;
    // A loan may end without a byte having moved, and then nobody else would flush.
    if (lent) flush();
  }

  const std::shared_ptr<SharedMemory> memory_;
  const Descriptor doorbell_;
  const size_t leastLent_;
  Shuttles shuttles_;
  QueueReader in_;
  QueueWriter out_;

  /** What is left of the open slot. */
  Bytes current_, following_;
  uint64_t peeked_ = 0;
  uint32_t lastCallWritten_ = 0;
  bool exchanges_ = false;
  bool timed_ = false;
  /** The peer's directions that can move since the last flush. */
  uint32_t news_ = 0;
  bool peerGone_, corrupt_ = false;
  std::pair<uint64_t, uint64_t> marksAtArming_;
  StoreChooser intoRing_, intoShuttle_, overLoan_;
  CopyChooser chooser_;
  /** Of the last long message. */
  Passage passage_;
  size_t announced_ = 0;

  /** The last loan to the peer. */
  Reference lent_{};
  const uint8_t* lentFrom_ = nullptr;
  /** The last mapped memory that the peer could not read, and this process if it could not. */
  uint64_t outOfReach_[2] = {};
  Borrower borrower_;
  const uint64_t ownId_;
};

}  // namespace

size_t shmTransportBytes(size_t ringBytes) {
  return shuttlesOffset(ringBytes) + kShuttles * (ringBytes / kRunsPerRing);
}

std::unique_ptr<Transport> makeShmTransport(std::shared_ptr<SharedMemory> memory, int side,
                                            Descriptor doorbell, bool eager, const Ends& ends) {
  for (size_t ring = kSmallestRing; ring <= kLargestRing; ring *= 2) {
    if (shmTransportBytes(ring) != memory->size) continue;
    return std::make_unique<ShmTransport>(std::move(memory), ring, side & 1, std::move(doorbell),
                                          eager, ends);
  }
  return nullptr;
}

}  // namespace hcomm
