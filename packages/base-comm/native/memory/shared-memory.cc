#include "shared-memory.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include "../system/datagram.h"

namespace hcomm {
namespace {

bool post(sys::Datagram& datagram, const std::string& mailbox) {
  sys::Address to = sys::addressOf(mailbox);
  datagram.message.msg_name = &to.address;
  datagram.message.msg_namelen = to.size;
  return sendmsg(sys::datagramSocket().get(), &datagram.message, MSG_NOSIGNAL) > 0;
}

}  // namespace

int SharedMemory::create(size_t size) { return sys::createMemory(size).release(); }

std::shared_ptr<SharedMemory> SharedMemory::map(int fd) {
  struct stat status;
  if (!sys::isSharedMemory(fd) || fstat(fd, &status) != 0) return nullptr;
  void* data = mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  if (data == MAP_FAILED) return nullptr;
  sys::advise(data, status.st_size, sys::Advice::kNotForChildren);
  return std::make_shared<SharedMemory>(static_cast<uint8_t*>(data), status.st_size);
}

SharedMemory::~SharedMemory() { munmap(data, size); }

int openMailbox(const std::string& name) {
  Descriptor mailbox = sys::datagramSocket();
  sys::Address at = sys::addressOf(name);
  const bool bound = bind(mailbox.get(), reinterpret_cast<sockaddr*>(&at.address), at.size) == 0;
  return bound ? mailbox.release() : -1;
}

void closeMailbox(int mailbox) {
  sys::removeAddress(mailbox);
  close(mailbox);
}

bool postDescriptor(const std::string& mailbox, int fd) {
  sys::Datagram datagram(CMSG_LEN(sizeof fd));
  cmsghdr* rights = CMSG_FIRSTHDR(&datagram.message);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof fd);
  std::memcpy(CMSG_DATA(rights), &fd, sizeof fd);
  return post(datagram, mailbox);
}

int takeDescriptor(int mailbox) { return sys::receive(mailbox).enclosed.release(); }

bool postId(const std::string& mailbox, uint64_t id) {
  sys::Datagram datagram(0);
  datagram.id = id;
  return post(datagram, mailbox);
}

int takeSender(int mailbox, uint64_t id) {
  const sys::Received datagram = sys::receive(mailbox);
  return datagram.id == id ? datagram.sender : -1;
}

}  // namespace hcomm
