#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

namespace hcomm {

struct Bytes {
  const uint8_t* data = nullptr;
  size_t size = 0;
};

/** A JavaScript array's bytes. They stay valid beyond the current call only while pinned. */
struct Memory {
  uint8_t* data = nullptr;
  size_t size = 0;
  std::shared_ptr<void> pin;
};

/** Points `memory` at a private copy of its bytes. False if there is no room for one. */
inline bool replaceByCopy(Memory& memory) {
  if (memory.size == 0) return true;
  const std::shared_ptr<uint8_t[]> copy(new (std::nothrow) uint8_t[memory.size]);
  if (!copy) return false;
  std::memcpy(copy.get(), memory.data, memory.size);
  memory = {copy.get(), memory.size, copy};
  return true;
}

}  // namespace hcomm
