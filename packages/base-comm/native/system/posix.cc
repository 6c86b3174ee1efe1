#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>

#include <atomic>
#include <cerrno>
#include <system_error>

#include "datagram.h"

namespace hcomm::sys {
namespace {

Descriptor unblocked(int fd) {
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  fcntl(fd, F_SETFL, O_NONBLOCK);
  return Descriptor(fd);
}

}  // namespace

uint64_t preemptions() { return 0; }

// macOS fixes the size at the first `ftruncate`, and rounds it up to whole pages.
Descriptor createMemory(size_t size) {
  static std::atomic<uint32_t> made{0};
  const std::string name = "/hcomm-" + std::to_string(getpid()) + "-" + std::to_string(made++);
  Descriptor fd(shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600));
  if (fd.get() < 0) return fd;
  shm_unlink(name.c_str());
  const size_t rounded = (size + kMemoryGranule - 1) / kMemoryGranule * kMemoryGranule;
  return ftruncate(fd.get(), rounded) == 0 ? std::move(fd) : Descriptor();
}

bool isSharedMemory(int fd) {
  struct stat status;
  return fstat(fd, &status) == 0 && status.st_nlink == 0 && status.st_uid == geteuid();
}

void advise(void*, size_t, Advice) {}

/** A file, for as long as the mailbox is open. The ranks of a host may differ in TMPDIR. */
Address addressOf(const std::string& mailbox) {
  Address at;
  at.address.sun_family = AF_UNIX;
  // The name may come from a peer, and must not lead to some other socket.
  if (mailbox.rfind("hcomm-", 0) == 0 && mailbox.find('/') == std::string::npos)
    ("/tmp/" + mailbox).copy(at.address.sun_path, sizeof at.address.sun_path - 1);
  else
    at.size = 0;
  return at;
}

Descriptor datagramSocket() { return unblocked(socket(AF_UNIX, SOCK_DGRAM, 0)); }

void removeAddress(int mailbox) {
  Address at;
  if (getsockname(mailbox, reinterpret_cast<sockaddr*>(&at.address), &at.size) == 0 &&
      at.address.sun_family == AF_UNIX) {
    unlink(at.address.sun_path);
  }
}

Received receive(int mailbox) {
  Datagram datagram(CMSG_LEN(sizeof(int)));
  if (recvmsg(mailbox, &datagram.message, 0) < 0) return {0, -1, Descriptor()};
  const int enclosed = datagram.enclosed(SCM_RIGHTS, -1);
  fcntl(enclosed, F_SETFD, FD_CLOEXEC);
  return {datagram.id, -1, Descriptor(enclosed)};
}

Descriptor watchProcess(int) { return Descriptor(); }
bool readProcess(int, uint8_t*, uint64_t, size_t) { return false; }

void tuneForLoopback(int) {}

Bell::Bell() {
  int ends[2];
  if (pipe(ends) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  in_ = unblocked(ends[0]);
  out_ = unblocked(ends[1]);
}

// A pipe that is full rings already.
void Bell::ring() const { [[maybe_unused]] const ssize_t written = write(out_.get(), "", 1); }

void Bell::silence() const {
  char rings[256];
  while (read(in_.get(), rings, sizeof rings) == sizeof rings) continue;
}

void nameThisThread(const char*) {}

double hrtimeMicros() {
  timespec time;
#ifdef __APPLE__
  // libuv reads `mach_continuous_time` there, which is this clock.
  clock_gettime(CLOCK_MONOTONIC_RAW, &time);
#else
  clock_gettime(CLOCK_MONOTONIC, &time);
#endif
  return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

}  // namespace hcomm::sys
