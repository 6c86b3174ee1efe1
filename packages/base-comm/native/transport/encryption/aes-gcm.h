#pragma once

#include <array>

#include "../../memory/memory.h"

namespace hcomm {

using Key = std::array<uint8_t, 32>;
constexpr size_t kTagBytes = 16;

/** Noise's CipherState for AESGCM, in one direction, on the OpenSSL that the runtime exports. */
class AesGcm {
 public:
  static bool available();

  AesGcm(const Key& key, bool encrypts);
  AesGcm(const AesGcm&) = delete;
  ~AesGcm();

  /** Begins the next message. */
  void begin();
  /** `into` may be `bytes` itself. */
  void update(uint8_t* into, Bytes bytes);
  /** Writes the tag, or checks it. False if that, or any step before it, has failed. */
  bool finish(uint8_t* tag);

 private:
  void* const context_;
  const bool encrypts_;
  bool sound_;
  uint64_t count_ = 0;
};

}  // namespace hcomm
