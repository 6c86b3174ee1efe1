#include "shm-transport.h"

#include <sys/socket.h>

#include <cerrno>

#include "borrower.h"
#include "shuttles.h"

namespace hcomm {
namespace {

using namespace shm;

constexpr size_t kMostClaimedAhead = 4096;

/** Takes a line from the peer's cache, for a store that is to come. */
void claim(const void* line) {
#if defined(__x86_64__)
  asm("prefetchw %0" : : "m"(*static_cast<const char*>(line)));
#else
  __builtin_prefetch(line, 1);
#endif
}

struct Run {
  uint8_t* data;
  Shuttles::Number shuttle;
};

class ShmTransport final : public Transport {
 public:
  ShmTransport(std::shared_ptr<SharedMemory> memory, size_t ringBytes, int side,
               Descriptor doorbell, bool eager)
      : memory_(std::move(memory)),
        doorbell_(std::move(doorbell)),
        ringBytes_(ringBytes),
        leastLent_(eager ? ringBytes : kLeastLentBytes),
        in_(reinterpret_cast<Queue*>(memory_->data + kQueuesOffset)[side]),
        out_(reinterpret_cast<Queue*>(memory_->data + kQueuesOffset)[1 - side]),
        inRing_(memory_->data + kRingsOffset + side * ringBytes),
        outRing_(memory_->data + kRingsOffset + (1 - side) * ringBytes),
        shuttles_(memory_->data + shuttlesOffset(ringBytes), ringBytes / kRunsPerRing, side),
        peerGone_(doorbell_.get() < 0),
        chooser_(out_.costs),
        borrower_(in_.writer) {
    out_.writer.sign();
  }

  void announce(size_t messageBytes, Occasion occasion) override {
    passage_ = chooser_.choose(messageBytes, occasion);
  }

  size_t write(const Bytes* parts, size_t count) override {
    // Parts are cut only at multiples of a line, so no header or element is ever split.
    size_t inlineParts = 0, inlineSize = 0, ringSize = 0;
    while (inlineParts < count && inlineSize + parts[inlineParts].size <= kInlineBytes) {
      inlineSize += parts[inlineParts++].size;
    }
    for (size_t i = inlineParts; i < count; i++) ringSize += parts[i].size;
    ringSize = std::min(ringSize, ringBytes_ / kRunsPerRing);
    if (!shuttles_.canCarry(ringSize))
      ringSize = std::min(ringSize, ringBytes_ - (bytesSent_ & (ringBytes_ - 1)));
    const std::optional<Run> run = reserve(ringSize);
    if (!run) return 0;

    StoreChooser& stores = run->shuttle ? intoShuttle_ : intoRing_;
    const auto fill = [&] {
      for (size_t i = inlineParts, at = 0; at < ringSize; at += parts[i++].size) {
        stores.copy(run->data + at, parts[i].data, std::min(ringSize - at, parts[i].size));
      }
      return ringSize;
    };
    passage_.writing ? passage_.writing->time(fill) : fill();
    // The reader polls the slot, so its line is filled in one burst.
    uint8_t gathered[kInlineBytes] = {};
    for (size_t i = 0, at = 0; i < inlineParts; at += parts[i++].size) {
      std::memcpy(gathered + at, parts[i].data, parts[i].size);
    }
    std::memcpy(nextSlot().bytes, gathered, kInlineBytes);
    post(ringSize << kRunShift | (ringSize >= kLeastLentBytes ? timedBit() : 0) | inlineSize,
         run->shuttle);
    if (!run->shuttle && ringSize < kMostClaimedAhead) claimAhead(ringSize);
    return inlineSize + ringSize;
  }

  Attempt writeWhole(const Envelope& envelope, const uint8_t* payload) override {
    const size_t runSize = inRing(envelope.size);
    const std::optional<Run> run = reserve(runSize);
    if (!run) return Attempt::kUnusual;
    Slot& slot = nextSlot();
    if (envelope.size > 0) {
      std::memcpy(runSize > 0 ? run->data : slot.bytes + sizeof envelope, payload, envelope.size);
    }
    std::memcpy(slot.bytes, &envelope, sizeof envelope);
    post(sizesOfWhole(envelope.size), run->shuttle);
    flush();
    if (!run->shuttle) claimAhead(runSize);
    lastCallWritten_ = envelope.call;
    return Attempt::kDone;
  }

  Attempt peekWhole(const Envelope& envelope, const uint8_t*& payload) override {
    if (current_.size > 0 || borrower_.isOpen()) return Attempt::kUnusual;
    const Slot& slot = in_.slots[slotsOpened_ % kSlots];
    const uint64_t tag = slot.tag.load(std::memory_order_acquire);
    if (!isNext(tag)) return Attempt::kNotYet;
    const uint8_t* const run = runOf(tag);
    if (static_cast<uint32_t>(tag) != sizesOfWhole(envelope.size) || !run ||
        std::memcmp(slot.bytes, &envelope, sizeof envelope) != 0) {
      return Attempt::kUnusual;
    }
    payload = inRing(envelope.size) > 0 ? run : slot.bytes + sizeof envelope;
    peeked_ = tag;
    exchanges_ = envelope.call == lastCallWritten_;
    return Attempt::kDone;
  }

  void consumeWhole(size_t) override {
    // The peer of an exchange will not look at the next slot before it has made its next call.
    if (exchanges_) claim(&nextSlot());
    enter(peeked_);
    closeSlot();
    flush();
  }

  bool lend(Bytes head, Bytes data) override {
    if (data.size < leastLent_ || head.size > sizeof Loan::head) return false;
    std::optional<Reference> reference = Mapping::referenceTo(data);
    if (!reference && data.size >= passage_.leastSingle)
      reference = {kWritersProcess, uintptr_t(data.data), data.size};
    if (!reference || !hasRoom(0)) return false;
    if (reference->memory == kWritersProcess ? unreadableThere_
                                             : reference->memory == notMappedThere_)
      return false;
    lent_ = *reference;
    lentFrom_ = data.data;
    Loan& loan = nextSlot().loan;
    std::memcpy(loan.head, head.data, head.size);
    loan.reference = lent_;
    loan.recalled.store(false, std::memory_order_relaxed);
    post(kLends | (lent_.memory == kWritersProcess ? timedBit() : 0) | head.size);
    return true;
  }

  std::optional<size_t> endLoan() override {
    if (out_.slotsTaken.load(std::memory_order_acquire) != slotsSent_) return {};
    const uint64_t taken = out_.loanTaken.load(std::memory_order_relaxed);
    if (taken <= lent_.size) return taken;
    if (lent_.memory == kWritersProcess)
      unreadableThere_ = true;
    else
      notMappedThere_ = lent_.memory;
    return 0;
  }

  void recall() override {
    out_.slots[(slotsSent_ - 1) % kSlots].loan.recalled.store(true);
    // Whoever reads what the owner writes next also sees the flag.
    std::atomic_thread_fence(std::memory_order_seq_cst);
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
    return (remote ? in_.costs.fromProcess : in_.costs.fromRing)[sizeClassOf(messageBytes)].time(
        take);
  }

  // A fence here would wait for the peer's core on every message. Without one, a peer that falls
  // asleep at this very moment is missed, and finds the news itself through `stirred`.
  void flush() override {
    const uint32_t news = std::exchange(news_, 0);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if ((out_.asleep.load(std::memory_order_relaxed) & news) && out_.asleep.exchange(0)) {
      send(doorbell_.get(), "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
  }

  void shutDown() override { shutdown(doorbell_.get(), SHUT_WR); }

  pollfd arm(Direction direction) override {
    in_.asleep.fetch_or(direction);
    std::atomic_thread_fence(std::memory_order_seq_cst);
    marksAtArming_ = peersMarks();
    return {doorbell_.get(), POLLIN, 0};
  }

  bool stirred() const override { return peersMarks() != marksAtArming_; }

  void disarm(short events) override {
    in_.asleep.store(0, std::memory_order_relaxed);
    if (events == 0) return;
    char rings[64];
    const ssize_t got = recv(doorbell_.get(), rings, sizeof rings, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) peerGone_ = true;
  }

  bool ended(Direction) const override { return peerGone_ || corrupt_; }

 private:
  Slot& nextSlot() { return out_.slots[slotsSent_ % kSlots]; }

  uint64_t timedBit() const { return passage_.writing ? kTimed : 0; }

  /** Room for a slot and its run: in a shuttle if one is here, and else in the ring. */
  std::optional<Run> reserve(size_t size) {
    if (shuttles_.canCarry(size)) {
      if (!hasRoom(0)) return {};
      const Shuttles::Number shuttle = shuttles_.take();
      return Run{shuttles_.dataOf(shuttle), shuttle};
    }
    const size_t position = bytesSent_ & (ringBytes_ - 1);
    if (size > ringBytes_ - position || !hasRoom(size)) return {};
    bytesSent_ += wholeLines(size);
    return Run{outRing_ + position, 0};
  }

  void post(uint64_t sizes, uint64_t shuttle = 0) {
    Slot& slot = nextSlot();
    slot.tag.store(++slotsSent_ << kSequenceShift | shuttle << kShuttleShift | sizes,
                   std::memory_order_release);
    news_ |= kIncoming;
  }

  /** Takes the lines for the next run from the reader's cache now, while nobody waits for them. */
  void claimAhead(size_t size) {
    for (size_t at = 0; at < size; at += kLine) {
      claim(outRing_ + ((bytesSent_ + at) & (ringBytes_ - 1)));
    }
  }

  /** Changes whenever the peer posts the next slot or frees one. */
  std::pair<uint64_t, uint64_t> peersMarks() const {
    return {in_.slots[slotsOpened_ % kSlots].tag.load(std::memory_order_relaxed),
            out_.slotsTaken.load(std::memory_order_relaxed)};
  }

  bool hasRoom(size_t size) {
    const auto fits = [&] {
      return slotsSent_ - slotsFreed_ < kSlots && bytesSent_ + size - bytesFreed_ <= ringBytes_;
    };
    if (fits()) return true;
    // Reading the peer's counters moves a cache line, so it happens only when needed.
    slotsFreed_ = out_.slotsTaken.load(std::memory_order_acquire);
    bytesFreed_ = out_.bytesTaken.load(std::memory_order_acquire);
    return fits();
  }

  bool isNext(uint64_t tag) const {
    return (tag ^ (slotsOpened_ + 1) << kSequenceShift) >> kSequenceShift == 0;
  }
  static size_t runSizeOf(uint64_t tag) { return uint32_t(tag) >> kRunShift; }

  /** Null if it lies where no writer would put it. */
  const uint8_t* runOf(uint64_t tag) const {
    if (const Shuttles::Number shuttle = tag >> kShuttleShift) {
      return shuttles_.canBring(shuttle, runSizeOf(tag)) ? shuttles_.dataOf(shuttle) : nullptr;
    }
    const size_t position = bytesOpened_ & (ringBytes_ - 1);
    return runSizeOf(tag) <= ringBytes_ - position ? inRing_ + position : nullptr;
  }

  void enter(uint64_t tag) {
    slotsOpened_++;
    cameIn_ = tag >> kShuttleShift;
    if (!cameIn_) bytesOpened_ += wholeLines(runSizeOf(tag));
  }

  bool openSlot() {
    const Slot& slot = in_.slots[slotsOpened_ % kSlots];
    const uint64_t tag = slot.tag.load(std::memory_order_acquire);
    if (!isNext(tag)) return false;
    const size_t inlineSize = tag & (kTimed - 1);
    const uint8_t* const run = runOf(tag);
    if (inlineSize > kInlineBytes || !run) {
      corrupt_ = true;
      return false;
    }
    enter(tag);
    current_ = {slot.bytes, inlineSize};
    following_ = {run, runSizeOf(tag)};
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
    if (cameIn_) shuttles_.keep(std::exchange(cameIn_, 0));
    const bool lent = borrower_.isOpen();
    if (lent) in_.loanTaken.store(borrower_.close(), std::memory_order_relaxed);
    in_.bytesTaken.store(bytesOpened_, std::memory_order_release);
    in_.slotsTaken.store(slotsOpened_, std::memory_order_release);
    current_ = {};
    news_ |= kOutgoing;
    // A loan may end without a byte having moved, and then nobody else would flush.
    if (lent) flush();
  }

  const std::shared_ptr<SharedMemory> memory_;
  const Descriptor doorbell_;
  const size_t ringBytes_, leastLent_;
  Queue &in_, &out_;
  uint8_t *const inRing_, *const outRing_;
  Shuttles shuttles_;

  uint64_t slotsSent_ = 0, bytesSent_ = 0, slotsFreed_ = 0, bytesFreed_ = 0;
  uint64_t slotsOpened_ = 0, bytesOpened_ = 0;
  /** What is left of the open slot. */
  Bytes current_, following_;
  uint64_t peeked_ = 0;
  uint32_t lastCallWritten_ = 0;
  bool exchanges_ = false;
  Shuttles::Number cameIn_ = 0;
  bool timed_ = false;
  /** The peer's directions that can move since the last flush. */
  uint32_t news_ = 0;
  bool peerGone_, corrupt_ = false;
  std::pair<uint64_t, uint64_t> marksAtArming_;
  StoreChooser intoRing_, intoShuttle_, overLoan_;
  CopyChooser chooser_;
  /** Of the last long message. */
  Passage passage_;

  /** The last loan to the peer, and the last memory that it turned out not to map. */
  Reference lent_{};
  const uint8_t* lentFrom_ = nullptr;
  uint64_t notMappedThere_ = 0;
  bool unreadableThere_ = false;
  Borrower borrower_;
};

}  // namespace

size_t shmTransportBytes(size_t ringBytes) {
  return shuttlesOffset(ringBytes) + kShuttles * (ringBytes / kRunsPerRing);
}

std::unique_ptr<Transport> makeShmTransport(std::shared_ptr<SharedMemory> memory, int side,
                                            Descriptor doorbell, bool eager) {
  for (size_t ring = kSmallestRing; ring <= kLargestRing; ring *= 2) {
    if (shmTransportBytes(ring) != memory->size) continue;
    return std::make_unique<ShmTransport>(std::move(memory), ring, side & 1, std::move(doorbell),
                                          eager);
  }
  return nullptr;
}

}  // namespace hcomm
