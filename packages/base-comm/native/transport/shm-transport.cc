// Each direction is a queue of slots and a ring of data. A slot announces one fragment of the
// stream: a few bytes in the slot's own cache line, then a run of the ring. So a tiny message
// costs one cache-line transfer, and a large one is reduced straight out of the ring.
#include "shm-transport.h"

#include <sys/socket.h>

#include <atomic>
#include <cerrno>

namespace hcomm {
namespace {

constexpr size_t kLine = 64;
constexpr size_t kSlots = 128;
constexpr size_t kInlineBytes = kLine - sizeof(uint64_t);
constexpr size_t kFragmentsPerRing = 4;
constexpr size_t kSmallestRing = 4096;
constexpr size_t kLargestRing = size_t{1} << 24;
// The first page is left to the set-up protocol.
constexpr size_t kQueuesOffset = 4096;
constexpr size_t kRingsOffset = 24576;

struct Slot {
  /** From the top: 32 bits of sequence number, 24 of bytes in the ring, 8 of bytes inline. */
  std::atomic<uint64_t> tag;
  uint8_t bytes[kInlineBytes];
};

struct Queue {
  // Two lines apart, because processors fetch lines in pairs.
  alignas(2 * kLine) std::atomic<uint64_t> slotsTaken;
  std::atomic<uint64_t> bytesTaken;
  /** The directions that this queue's reader sleeps on. */
  alignas(2 * kLine) std::atomic<uint32_t> asleep;
  alignas(2 * kLine) Slot slots[kSlots];
};
static_assert(kQueuesOffset + 2 * sizeof(Queue) <= kRingsOffset);

constexpr size_t wholeLines(size_t size) { return (size + kLine - 1) & ~(kLine - 1); }

class ShmTransport final : public Transport {
 public:
  ShmTransport(std::shared_ptr<SharedMemory> memory, size_t ringBytes, int side,
               Descriptor doorbell)
      : memory_(std::move(memory)),
        doorbell_(std::move(doorbell)),
        ringBytes_(ringBytes),
        in_(reinterpret_cast<Queue*>(memory_->data + kQueuesOffset)[side]),
        out_(reinterpret_cast<Queue*>(memory_->data + kQueuesOffset)[1 - side]),
        inRing_(memory_->data + kRingsOffset + side * ringBytes),
        outRing_(memory_->data + kRingsOffset + (1 - side) * ringBytes),
        peerGone_(doorbell_.get() < 0) {}

  size_t write(const Bytes* parts, size_t count) override {
    // Parts are cut only at multiples of a line, so no header or element is ever split.
    size_t inlineParts = 0, inlineSize = 0, ringSize = 0;
    while (inlineParts < count && inlineSize + parts[inlineParts].size <= kInlineBytes) {
      inlineSize += parts[inlineParts++].size;
    }
    for (size_t i = inlineParts; i < count; i++) ringSize += parts[i].size;
    const size_t position = bytesSent_ & (ringBytes_ - 1);
    ringSize = std::min({ringSize, ringBytes_ / kFragmentsPerRing, ringBytes_ - position});
    if (!hasRoom(ringSize)) return 0;

    gather(outRing_ + position, parts + inlineParts, ringSize);
    Slot& slot = out_.slots[slotsSent_ % kSlots];
    gather(slot.bytes, parts, inlineSize);
    slot.tag.store(++slotsSent_ << 32 | ringSize << 8 | inlineSize, std::memory_order_release);
    bytesSent_ += wholeLines(ringSize);
    news_ |= kIncoming;
    return inlineSize + ringSize;
  }

  Bytes peek(size_t least, size_t) override {
    if (current_.size == 0 && !openSlot()) return {};
    if (current_.size >= least) return current_;
    corrupt_ = true;
    return {};
  }

  void consume(size_t size) override {
    current_ = {current_.data + size, current_.size - size};
    if (current_.size > 0) return;
    current_ = std::exchange(following_, {});
    if (current_.size > 0) return;
    in_.bytesTaken.store(bytesOpened_, std::memory_order_release);
    in_.slotsTaken.store(slotsOpened_, std::memory_order_release);
    news_ |= kOutgoing;
  }

  void flush() override {
    const uint32_t news = std::exchange(news_, 0);
    if (news == 0) return;
    // Pairs with the fence in `arm`: either the sleeper sees the news, or we see the sleeper.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    if ((out_.asleep.load(std::memory_order_relaxed) & news) && out_.asleep.exchange(0)) {
      send(doorbell_.get(), "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
  }

  void shutDown() override { shutdown(doorbell_.get(), SHUT_WR); }

  pollfd arm(Direction direction) override {
    in_.asleep.fetch_or(direction);
    std::atomic_thread_fence(std::memory_order_seq_cst);
    return {doorbell_.get(), POLLIN, 0};
  }

  void disarm(short events) override {
    in_.asleep.store(0, std::memory_order_relaxed);
    if (events == 0) return;
    char rings[64];
    const ssize_t got = recv(doorbell_.get(), rings, sizeof rings, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) peerGone_ = true;
  }

  bool ended(Direction) const override { return peerGone_ || corrupt_; }

 private:
  static void gather(uint8_t* into, const Bytes* parts, size_t size) {
    for (; size > 0; parts++) {
      const size_t taken = std::min(size, parts->size);
      std::memcpy(into, parts->data, taken);
      into += taken;
      size -= taken;
    }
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

  bool openSlot() {
    const Slot& slot = in_.slots[slotsOpened_ % kSlots];
    const uint64_t tag = slot.tag.load(std::memory_order_acquire);
    if (tag >> 32 != static_cast<uint32_t>(slotsOpened_ + 1)) return false;
    const size_t inlineSize = tag & 0xff, ringSize = tag >> 8 & 0xffffff;
    const size_t position = bytesOpened_ & (ringBytes_ - 1);
    if (inlineSize > kInlineBytes || ringSize > ringBytes_ - position) {
      corrupt_ = true;
      return false;
    }
    slotsOpened_++;
    bytesOpened_ += wholeLines(ringSize);
    current_ = {slot.bytes, inlineSize};
    following_ = {inRing_ + position, ringSize};
    if (inlineSize == 0) current_ = std::exchange(following_, {});
    return true;
  }

  const std::shared_ptr<SharedMemory> memory_;
  const Descriptor doorbell_;
  const size_t ringBytes_;
  Queue &in_, &out_;
  uint8_t *const inRing_, *const outRing_;

  uint64_t slotsSent_ = 0, bytesSent_ = 0, slotsFreed_ = 0, bytesFreed_ = 0;
  uint64_t slotsOpened_ = 0, bytesOpened_ = 0;
  /** What is left of the open slot. */
  Bytes current_, following_;
  /** The peer's directions that can move since the last flush. */
  uint32_t news_ = 0;
  bool peerGone_, corrupt_ = false;
};

}  // namespace

size_t shmTransportBytes(size_t ringBytes) { return kRingsOffset + 2 * ringBytes; }

std::unique_ptr<Transport> makeShmTransport(std::shared_ptr<SharedMemory> memory, int side,
                                            Descriptor doorbell) {
  for (size_t ring = kSmallestRing; ring <= kLargestRing; ring *= 2) {
    if (shmTransportBytes(ring) != memory->size) continue;
    return std::make_unique<ShmTransport>(std::move(memory), ring, side & 1, std::move(doorbell));
  }
  return nullptr;
}

}  // namespace hcomm
