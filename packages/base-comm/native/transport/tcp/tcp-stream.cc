// With several sockets the stream is dealt out in stripes. A byte's position decides its socket,
// so the stripes need no headers.
#include "tcp-stream.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <atomic>
#include <cerrno>

#include "../../system/cpu.h"
#include "../../system/system.h"

namespace hcomm {
namespace {

constexpr size_t kStripeBytes = 128 * 1024;
constexpr size_t kStagingBytes = 256 * 1024;
/**
 * Both sides of an exchange alternate between sending and receiving pieces of this size, which stay
 * in the cache. An envelope does not cost a turn of its own.
 */
constexpr size_t kTurnBytes = 512 * 1024 + 64;
constexpr size_t kMostParts = 32;

/**
 * Starts in the middle of a page. On AMD the kernel's copy is many times slower if its target lies
 * a few bytes further into a page than its source, and the kernel's own buffers start at a page.
 */
struct alignas(4096) StagingPages {
  uint8_t unused[2048];
  uint8_t bytes[kStagingBytes];
};

/** Node's keepalive gives up after 10 s. How long an outage may last is the heartbeat's to say. */
constexpr int kKeepaliveSeconds = 15, kKeepaliveProbes = 127;

/** One thread adds to it, and any may read it. */
struct Counter {
  std::atomic<int64_t> value{0};
  void add(size_t size) {
    value.store(value.load(std::memory_order_relaxed) + size, std::memory_order_relaxed);
  }
};

bool isFinal(int error) { return error != EAGAIN && error != EINTR; }

bool staysOnHost(int fd) {
  // The larger of the two families. An IPv4 address lies where its flow label would.
  sockaddr_in6 here{}, there{};
  socklen_t size = sizeof here;
  if (getsockname(fd, reinterpret_cast<sockaddr*>(&here), &size) != 0) return false;
  if (getpeername(fd, reinterpret_cast<sockaddr*>(&there), &size) != 0) return false;
  here.sin6_port = there.sin6_port;
  return std::memcmp(&here, &there, size) == 0;
}

class TcpStream final : public Stream {
 public:
  explicit TcpStream(std::vector<Socket> sockets)
      : sockets_(std::move(sockets)), sentOn_(sockets_.size()), receivedOn_(sockets_.size()) {
    for (size_t plane = 0; plane < sockets_.size(); plane++) {
      const int fd = sockets_[plane].fd.get();
      receivedOn_[plane].add(sockets_[plane].early.size());
      setsockopt(fd, IPPROTO_TCP, TCP_KEEPINTVL, &kKeepaliveSeconds, sizeof(int));
      setsockopt(fd, IPPROTO_TCP, TCP_KEEPCNT, &kKeepaliveProbes, sizeof(int));
      if (staysOnHost(fd)) sys::tuneForLoopback(fd);
    }
  }

  size_t write(const Bytes* parts, size_t count) override {
    iovec vectors[kMostParts];
    msghdr message{};
    message.msg_iov = vectors;
    size_t room = std::min(kTurnBytes, stripeLeft(sent_));
    for (size_t i = 0; i < std::min(count, kMostParts) && room > 0; i++) {
      const size_t size = std::min(room, parts[i].size);
      vectors[message.msg_iovlen++] = {const_cast<uint8_t*>(parts[i].data), size};
      room -= size;
    }
    const ssize_t taken = sendmsg(socketAt(sent_).fd.get(), &message, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (taken < 0) {
      if (isFinal(errno)) ended_ |= kOutgoing;
      return 0;
    }
    sentOn_[planeAt(sent_)].add(taken);
    sent_ += taken;
    return taken;
  }

  Bytes peek(size_t least, size_t wanted) override {
    if (end_ - begin_ < least) {
      if (!pages_) pages_.reset(new StagingPages);
      std::memmove(staging(), staging() + begin_, end_ - begin_);
      end_ -= std::exchange(begin_, 0);
      const size_t limit = std::clamp(wanted, least, kStagingBytes);
      while (end_ < least) {
        const size_t got = receive(staging() + end_, limit - end_);
        if (got == 0) return {};
        end_ += got;
      }
    }
    return {staging() + begin_, end_ - begin_};
  }

  bool consume(size_t size) override {
    begin_ += size;
    return true;
  }

  size_t read(uint8_t* into, size_t size, Stores stores) override {
    if (begin_ == end_) return receive(into, std::min(size, kTurnBytes));
    size = std::min(size, end_ - begin_);
    copy(into, staging() + begin_, size, stores);
    begin_ += size;
    return size;
  }

  // A large array starts at a page too, and on an idle socket it follows only an envelope or two.
  bool wantsPadding(const uint8_t* payload) const override {
    return sys::thisCpu().amd && uintptr_t(payload) % 4096 < 2 * kPaddingUnit;
  }

  void shutDown() override {
    for (const Socket& socket : sockets_) shutdown(socket.fd.get(), SHUT_WR);
  }

  pollfd arm(Direction direction) override {
    if (direction == kIncoming) return {socketAt(received_).fd.get(), POLLIN, 0};
    return {socketAt(sent_).fd.get(), POLLOUT, 0};
  }

  bool ended(Direction direction) const override { return ended_ & direction; }

  std::vector<Traffic> traffic() const override {
    std::vector<Traffic> planes;
    for (size_t plane = 0; plane < sockets_.size(); plane++) {
      pollfd input{sockets_[plane].fd.get(), POLLIN, 0};
      const bool unread = input.fd < 0 || poll(&input, 1, 0) != 0;
      planes.push_back({sentOn_[plane].value, unread ? -1 : receivedOn_[plane].value.load()});
    }
    return planes;
  }

 private:
  uint8_t* staging() const { return pages_->bytes; }

  size_t planeAt(uint64_t position) const { return position / kStripeBytes % sockets_.size(); }
  Socket& socketAt(uint64_t position) { return sockets_[planeAt(position)]; }

  size_t stripeLeft(uint64_t position) const {
    return sockets_.size() == 1 ? SIZE_MAX : kStripeBytes - position % kStripeBytes;
  }

  size_t receive(uint8_t* into, size_t size) {
    Socket& socket = socketAt(received_);
    size = std::min(size, stripeLeft(received_));
    if (socket.early.empty()) {
      const ssize_t got = recv(socket.fd.get(), into, size, MSG_DONTWAIT);
      if (got == 0 || (got < 0 && isFinal(errno))) ended_ |= kIncoming;
      size = std::max<ssize_t>(got, 0);
      receivedOn_[planeAt(received_)].add(size);
    } else {
      size = std::min(size, socket.early.size());
      std::memcpy(into, socket.early.data(), size);
      socket.early.erase(socket.early.begin(), socket.early.begin() + size);
    }
    received_ += size;
    return size;
  }

  std::vector<Socket> sockets_;
  uint64_t sent_ = 0, received_ = 0;
  std::vector<Counter> sentOn_, receivedOn_;
  std::unique_ptr<StagingPages> pages_;
  size_t begin_ = 0, end_ = 0;
  uint32_t ended_ = 0;
};

}  // namespace

std::unique_ptr<Stream> makeTcpStream(std::vector<Socket> sockets) {
  return std::make_unique<TcpStream>(std::move(sockets));
}

}  // namespace hcomm
