#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>

#include <cerrno>
#include <cstddef>
#include <system_error>

#include "datagram.h"

// Older headers lack it. The number is the same on all architectures.
#ifndef SYS_pidfd_open
#define SYS_pidfd_open 434
#endif

namespace hcomm::sys {

uint64_t preemptions() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nivcsw;
}

Descriptor createMemory(size_t size) {
  Descriptor fd(memfd_create("hcomm", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  const bool ready = fd.get() >= 0 && ftruncate(fd.get(), size) == 0 &&
                     fcntl(fd.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0;
  return ready ? std::move(fd) : Descriptor();
}

bool isSharedMemory(int fd) {
  const int seals = fcntl(fd, F_GET_SEALS);
  return seals >= 0 && (seals & F_SEAL_SHRINK);
}

void advise(void* pages, size_t size, Advice advice) {
  constexpr int kByAdvice[] = {MADV_DONTFORK, MADV_REMOVE, MADV_HUGEPAGE};
  madvise(pages, size, kByAdvice[int(advice)]);
}

/** An abstract one, which leaves no file behind. */
Address addressOf(const std::string& mailbox) {
  Address at;
  at.address.sun_family = AF_UNIX;
  const size_t length = mailbox.copy(at.address.sun_path + 1, sizeof at.address.sun_path - 1);
  at.size = offsetof(sockaddr_un, sun_path) + 1 + length;
  return at;
}

Descriptor datagramSocket() {
  Descriptor fd(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int on = 1;
  setsockopt(fd.get(), SOL_SOCKET, SO_PASSCRED, &on, sizeof on);
  return fd;
}

void removeAddress(int) {}

Received receive(int mailbox) {
  Datagram datagram(CMSG_SPACE(sizeof(ucred)) + CMSG_LEN(sizeof(int)));
  if (recvmsg(mailbox, &datagram.message, MSG_CMSG_CLOEXEC) < 0) return {0, -1, Descriptor()};
  const ucred sender = datagram.enclosed(SCM_CREDENTIALS, ucred{-1, 0, 0});
  // Another user's process could go on to run a set-user-ID program, which a root rank may read.
  return {datagram.id, sender.uid == getuid() ? sender.pid : -1,
          Descriptor(datagram.enclosed(SCM_RIGHTS, -1))};
}

Descriptor watchProcess(int pid) { return Descriptor(syscall(SYS_pidfd_open, pid, 0)); }

bool readProcess(int pid, uint8_t* into, uint64_t address, size_t size) {
  const iovec here{into, size}, there{reinterpret_cast<void*>(address), size};
  return process_vm_readv(pid, &here, 1, &there, 1, 0) == ssize_t(size);
}

// Nothing is congested within a host, and the pacing of BBR costs a tenth of the speed there.
void tuneForLoopback(int socket) { setsockopt(socket, IPPROTO_TCP, TCP_CONGESTION, "reno", 4); }

Bell::Bell() : in_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (in_.get() < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
}

void Bell::ring() const { eventfd_write(in_.get(), 1); }

void Bell::silence() const {
  eventfd_t rings;
  eventfd_read(in_.get(), &rings);
}

void nameThisThread(const char* name) { pthread_setname_np(pthread_self(), name); }

double hrtimeMicros() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

}  // namespace hcomm::sys
