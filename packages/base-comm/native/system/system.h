// Every call that not all systems have. `linux.cc` has Linux's own, and `posix.cc` makes do with
// POSIX, for macOS. The build takes one of the two.
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <cstdint>
#include <string>

#include "descriptor.h"

namespace hcomm::sys {

/** Shared memory may be rounded up to a multiple of this. */
constexpr size_t kMemoryGranule = 16 * 1024;

/** Zeroed memory that has no name and cannot shrink, or -1. */
Descriptor createMemory(size_t size);
/** Whether `fd` is such memory. Any other would let the peer raise SIGBUS here. */
bool isSharedMemory(int fd);

/** A system may ignore it. */
enum class Advice { kNotForChildren, kDiscard, kHugePages };
void advise(void* pages, size_t size, Advice advice);

/** How often this thread has lost its core while it could run. 0 where that is not counted. */
uint64_t preemptions();

struct Address {
  sockaddr_un address{};
  socklen_t size = sizeof address;
};
Address addressOf(const std::string& mailbox);
/** It does not block, and children do not inherit it. */
Descriptor datagramSocket();
/** Call it before a mailbox is closed. */
void removeAddress(int mailbox);

/** The next datagram. `sender` is a process of this user, as the kernel names it, or -1. */
struct Received {
  uint64_t id = 0;
  int sender = -1;
  Descriptor enclosed;
};
Received receive(int mailbox);

/** A descriptor that becomes readable when the process ends; or -1, and it cannot be read. */
Descriptor watchProcess(int pid);
bool readProcess(int pid, uint8_t* into, uint64_t address, size_t size);

/** For a TCP socket whose peer is on this host. */
void tuneForLoopback(int socket);

/** Lets any thread end another's `poll`. */
class Bell {
 public:
  Bell();
  int descriptor() const { return in_.get(); }
  void ring() const;
  void silence() const;

 private:
  Descriptor in_, out_;
};

void nameThisThread(const char* name);

/** The clock of `process.hrtime`. */
double hrtimeMicros();

}  // namespace hcomm::sys
