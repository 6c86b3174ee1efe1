#pragma once

#include <cstring>

#include "system.h"

namespace hcomm::sys {

/** An id, with room for its sender's credentials and for one descriptor. */
struct Datagram {
  uint64_t id = 0;
  iovec payload{&id, sizeof id};
  alignas(cmsghdr) char control[64] = {};
  msghdr message{};

  explicit Datagram(size_t controlBytes) {
    message.msg_iov = &payload;
    message.msg_iovlen = 1;
    message.msg_control = controlBytes > 0 ? control : nullptr;
    message.msg_controllen = controlBytes;
  }

  /** What came with it under `type`, or else `missing`. */
  template <typename Part>
  Part enclosed(int type, Part missing) const {
    for (size_t at = 0; at + CMSG_LEN(sizeof missing) <= message.msg_controllen;) {
      const auto* part = reinterpret_cast<const cmsghdr*>(control + at);
      if (part->cmsg_type == type)
        std::memcpy(&missing, control + at + CMSG_LEN(0), sizeof missing);
      at += CMSG_SPACE(part->cmsg_len - CMSG_LEN(0));
    }
    return missing;
  }
};

}  // namespace hcomm::sys
