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

Descriptor datagramSocket() {
  return Descriptor(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

/** It has room for its sender's credentials and for one descriptor. */
struct Datagram {
  uint64_t id = 0;
  iovec payload{&id, sizeof id};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(ucred)) + CMSG_SPACE(sizeof(int))] = {};
  msghdr message{};

  explicit Datagram(size_t controlBytes) {
    message.msg_iov = &payload;
    message.msg_iovlen = 1;
    message.msg_control = control;
    message.msg_controllen = controlBytes;
  }

  bool post(const std::string& mailbox) {
    AbstractAddress to(mailbox);
    message.msg_name = &to.address;
    message.msg_namelen = to.size;
    return sendmsg(datagramSocket().get(), &message, MSG_NOSIGNAL) > 0;
  }
};

struct Received {
  uint64_t id;
  ucred sender;
  Descriptor enclosed;
};

Received receive(int mailbox) {
  Datagram datagram(CMSG_SPACE(sizeof(ucred)) + CMSG_LEN(sizeof(int)));
  ucred sender{};
  int fd = -1;
  msghdr& message = datagram.message;
  const bool arrived = recvmsg(mailbox, &message, MSG_CMSG_CLOEXEC) >= 0;
  for (cmsghdr* part = CMSG_FIRSTHDR(&message); arrived && part;
       part = CMSG_NXTHDR(&message, part)) {
    if (part->cmsg_type == SCM_CREDENTIALS) std::memcpy(&sender, CMSG_DATA(part), sizeof sender);
    if (part->cmsg_type == SCM_RIGHTS) std::memcpy(&fd, CMSG_DATA(part), sizeof fd);
  }
  return {datagram.id, sender, Descriptor(fd)};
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
  const int on = 1;
  const bool ready = setsockopt(mailbox.get(), SOL_SOCKET, SO_PASSCRED, &on, sizeof on) == 0 &&
                     bind(mailbox.get(), reinterpret_cast<sockaddr*>(&at.address), at.size) == 0;
  return ready ? mailbox.release() : -1;
}

bool postDescriptor(const std::string& mailbox, int fd) {
  Datagram datagram(CMSG_LEN(sizeof fd));
  cmsghdr* rights = CMSG_FIRSTHDR(&datagram.message);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof fd);
  std::memcpy(CMSG_DATA(rights), &fd, sizeof fd);
  return datagram.post(mailbox);
}

int takeDescriptor(int mailbox) { return receive(mailbox).enclosed.release(); }

bool postId(const std::string& mailbox, uint64_t id) {
  Datagram datagram(0);
  datagram.id = id;
  return datagram.post(mailbox);
}

int takeSender(int mailbox, uint64_t id) {
  const Received datagram = receive(mailbox);
  // Another user's process could go on to run a set-user-ID program, which a root rank may read.
  return datagram.id == id && datagram.sender.uid == getuid() ? datagram.sender.pid : -1;
}

}  // namespace hcomm
