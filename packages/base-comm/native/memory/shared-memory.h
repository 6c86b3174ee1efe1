#pragma once

#include <string>

#include "../system/descriptor.h"
#include "memory.h"

namespace hcomm {

/** Anonymous memory, mapped for as long as this object lives. */
class SharedMemory {
 public:
  /** A descriptor for zeroed memory that cannot shrink, or -1. */
  static int create(size_t size);
  /** Null unless `fd` came from `create`. */
  static std::shared_ptr<SharedMemory> map(int fd);

  SharedMemory(uint8_t* data, size_t size) : data(data), size(size) {}
  SharedMemory(const SharedMemory&) = delete;
  ~SharedMemory();

  uint8_t* const data;
  const size_t size;
};

// A mailbox is a datagram socket through which a descriptor or an id reaches a process.
int openMailbox(const std::string& name);
void closeMailbox(int mailbox);
bool postDescriptor(const std::string& mailbox, int fd);
int takeDescriptor(int mailbox);
bool postId(const std::string& mailbox, uint64_t id);
/** The pid that the kernel gives for the next datagram, if it has `id` and is this user's; or -1.
 */
int takeSender(int mailbox, uint64_t id);

}  // namespace hcomm
