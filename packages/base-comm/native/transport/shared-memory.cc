#include "shared-memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

namespace hcomm {
namespace {

struct AbstractAddress {
  sockaddr_un address{};
  socklen_t size;

  explicit AbstractAddress(const std::string& name) {
    address.sun_family = AF_UNIX;
    const size_t length = name.copy(address.sun_path + 1, sizeof address.sun_path - 1);
    size = offsetof(sockaddr_un, sun_path) + 1 + length;
  }
};

struct Letter {
  char byte = 0;
  iovec payload{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  msghdr message{};

  Letter() {
    message.msg_iov = &payload;
    message.msg_iovlen = 1;
    message.msg_control = control;
    message.msg_controllen = CMSG_LEN(sizeof(int));
  }
};

Descriptor datagramSocket() {
  return Descriptor(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

}  // namespace

int SharedMemory::create(size_t size) {
  Descriptor fd(memfd_create("hcomm", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  const bool ready = fd.get() >= 0 && ftruncate(fd.get(), size) == 0 &&
                     fcntl(fd.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0;
  return ready ? fd.release() : -1;
}

std::shared_ptr<SharedMemory> SharedMemory::map(int fd) {
  // Memory that could shrink would let the peer raise SIGBUS here.
  const int seals = fcntl(fd, F_GET_SEALS);
  struct stat status;
  if (seals < 0 || !(seals & F_SEAL_SHRINK) || fstat(fd, &status) != 0) return nullptr;
  void* data = mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  if (data == MAP_FAILED) return nullptr;
  madvise(data, status.st_size, MADV_DONTFORK);
  return std::make_shared<SharedMemory>(static_cast<uint8_t*>(data), status.st_size);
}

SharedMemory::~SharedMemory() { munmap(data, size); }

int openMailbox(const std::string& name) {
  Descriptor mailbox = datagramSocket();
  AbstractAddress at(name);
  const bool bound = bind(mailbox.get(), reinterpret_cast<sockaddr*>(&at.address), at.size) == 0;
  return bound ? mailbox.release() : -1;
}

bool postDescriptor(const std::string& mailbox, int fd) {
  AbstractAddress to(mailbox);
  Letter letter;
  letter.message.msg_name = &to.address;
  letter.message.msg_namelen = to.size;
  cmsghdr* rights = CMSG_FIRSTHDR(&letter.message);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof fd);
  std::memcpy(CMSG_DATA(rights), &fd, sizeof fd);
  return sendmsg(datagramSocket().get(), &letter.message, MSG_NOSIGNAL) == 1;
}

int takeDescriptor(int mailbox) {
  Letter letter;
  if (recvmsg(mailbox, &letter.message, MSG_CMSG_CLOEXEC) != 1) return -1;
  const cmsghdr* rights = CMSG_FIRSTHDR(&letter.message);
  if (!rights || rights->cmsg_type != SCM_RIGHTS || rights->cmsg_len != CMSG_LEN(sizeof(int))) {
    return -1;
  }
  int fd;
  std::memcpy(&fd, CMSG_DATA(rights), sizeof fd);
  return fd;
}

}  // namespace hcomm
