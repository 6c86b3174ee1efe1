// The records of src/common/encryption/records.ts. They are opened in a buffer of our own, so no
// byte is handed on before its tag has been checked.
#include "encrypted-stream.h"

#include <atomic>

namespace hcomm {
namespace {

constexpr size_t kHeaderBytes = 2 + kTagBytes;
constexpr size_t kRecordBytes = 65472;
constexpr size_t kRecordsPerWrite = 4;
/** How far past a message it reads. This much may have to be moved to the buffer's start. */
constexpr size_t kAheadBytes = 4096;
constexpr size_t kInboxBytes = 65535 + kTagBytes + 2 * kAheadBytes;

/** Starts in the middle of a page, like the TCP stream's staging and for the same reason. */
template <size_t kSize>
struct alignas(4096) Pages {
  uint8_t unused[2048];
  uint8_t bytes[kSize];
};
using Outbox = Pages<kRecordsPerWrite*(kHeaderBytes + kRecordBytes + kTagBytes)>;

class EncryptedStream final : public Stream {
 public:
  EncryptedStream(std::unique_ptr<Stream> inner, const Keys& keys)
      : inner_(std::move(inner)), sealer_(keys.outgoing, true), opener_(keys.incoming, false) {}

  /** The last byte counts as taken only once all records are out, so that the caller comes back. */
  size_t write(const Bytes* parts, size_t count) override {
    if (unsent_.size > 0) return send();
    const size_t size = corrupt() ? 0 : seal(parts, count);
    return size == 0 || send() ? size : size - 1;
  }

  Bytes peek(size_t least, size_t) override {
    while (plainEnd_ - plainBegin_ < least) {
      if (corrupt() || !fetch() || !open()) return {};
    }
    return {inbox_->bytes + plainBegin_, plainEnd_ - plainBegin_};
  }

  bool consume(size_t size) override {
    plainBegin_ += size;
    return true;
  }

  size_t read(uint8_t* into, size_t size, Stores stores) override {
    size_t done = 0;
    while (done < std::min(size, kRecordsPerWrite * kRecordBytes)) {
      const Bytes ready = peek(1, 0);
      if (ready.size == 0) break;
      const size_t piece = std::min(ready.size, size - done);
      copy(into + done, ready.data, piece, stores);
      plainBegin_ += piece;
      done += piece;
    }
    return done;
  }

  void shutDown() override { inner_->shutDown(); }
  bool ended(Direction direction) const override { return corrupt() || inner_->ended(direction); }
  pollfd arm(Direction direction) override { return inner_->arm(direction); }
  void flush() override { inner_->flush(); }
  bool hasPendingEvent() const override { return inner_->hasPendingEvent(); }
  void disarm(short events) override { inner_->disarm(events); }
  void abort() override { inner_->abort(); }
  std::vector<Traffic> traffic() const override { return inner_->traffic(); }
  bool corrupt() const override { return corrupt_.load(std::memory_order_relaxed); }

 private:
  /** Fills the outbox from a prefix of `parts`, and returns that size. */
  size_t seal(const Bytes* parts, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) total += parts[i].size;
    total = std::min(total, kRecordsPerWrite * kRecordBytes);
    if (!outbox_) outbox_.reset(new Outbox);
    uint8_t* out = outbox_->bytes;
    for (size_t sealed = 0, offset = 0; sealed < total;) {
      const size_t length = std::min(total - sealed, kRecordBytes);
      const uint8_t header[] = {uint8_t(length >> 8), uint8_t(length)};
      sealer_.begin();
      sealer_.update(out, {header, sizeof header});
      sealer_.finish(out + sizeof header);
      out += kHeaderBytes;
      sealer_.begin();
      for (const size_t end = sealed + length; sealed < end;) {
        const size_t piece = std::min(end - sealed, parts->size - offset);
        sealer_.update(out, {parts->data + offset, piece});
        out += piece, sealed += piece, offset += piece;
        if (offset == parts->size) parts++, offset = 0;
      }
      if (!sealer_.finish(out)) return corrupt_ = true, 0;
      out += kTagBytes;
    }
    unsent_ = {outbox_->bytes, size_t(out - outbox_->bytes)};
    return total;
  }

  bool send() {
    while (unsent_.size > 0) {
      const size_t taken = inner_->write(&unsent_, 1);
      // The caller may get 0, and then flushes nothing.
      if (taken == 0) return inner_->flush(), false;
      unsent_ = {unsent_.data + taken, unsent_.size - taken};
    }
    return true;
  }

  /** Whether the next message is all there. */
  bool fetch() {
    if (end_ - next_ >= wanted_) return true;
    if (!inbox_) inbox_.reset(new Pages<kInboxBytes>);
    uint8_t* const bytes = inbox_->bytes;
    if (next_ + wanted_ + kAheadBytes > kInboxBytes || end_ == next_) {
      const size_t left = plainEnd_ - plainBegin_;
      std::memmove(bytes, bytes + plainBegin_, left);
      std::memmove(bytes + left, bytes + next_, end_ - next_);
      end_ -= next_ - left;
      plainBegin_ = 0;
      next_ = plainEnd_ = left;
    }
    while (end_ - next_ < wanted_) {
      const size_t room = next_ + wanted_ + kAheadBytes - end_;
      const size_t got = inner_->read(bytes + end_, room, kCached);
      if (got == 0) return false;
      end_ += got;
      inner_->flush();
    }
    return true;
  }

  bool open() {
    uint8_t* const message = inbox_->bytes + next_;
    const size_t size = wanted_ - kTagBytes;
    opener_.begin();
    opener_.update(message, {message, size});
    if (!opener_.finish(message + size)) return corrupt_ = true, false;
    if (inRecord_) {
      // The start of an element or header that this record completes moves up to it.
      const size_t left = plainEnd_ - plainBegin_;
      std::memmove(message - left, inbox_->bytes + plainBegin_, left);
      plainBegin_ = next_ - left;
      plainEnd_ = next_ + size;
    }
    next_ += wanted_;
    inRecord_ = !inRecord_;
    wanted_ = inRecord_ ? (message[0] << 8 | message[1]) + kTagBytes : kHeaderBytes;
    return true;
  }

  const std::unique_ptr<Stream> inner_;
  AesGcm sealer_, opener_;
  std::atomic<bool> corrupt_{false};

  std::unique_ptr<Outbox> outbox_;
  Bytes unsent_{};

  /** In order: bytes that are open and not consumed, and from `next_` those still sealed. */
  std::unique_ptr<Pages<kInboxBytes>> inbox_;
  size_t plainBegin_ = 0, plainEnd_ = 0, next_ = 0, end_ = 0;
  size_t wanted_ = kHeaderBytes;
  bool inRecord_ = false;
};

}  // namespace

std::unique_ptr<Stream> makeEncryptedStream(std::unique_ptr<Stream> inner, const Keys& keys) {
  return std::make_unique<EncryptedStream>(std::move(inner), keys);
}

}  // namespace hcomm
