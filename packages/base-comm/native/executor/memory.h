#pragma once

#include <cstdint>
#include <memory>

namespace hcomm {

/** A JavaScript array's bytes. They stay valid beyond the current call only while pinned. */
struct Memory {
  uint8_t* data = nullptr;
  size_t size = 0;
  std::shared_ptr<void> pin;
};

}  // namespace hcomm
