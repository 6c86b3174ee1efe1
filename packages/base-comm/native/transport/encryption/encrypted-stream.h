#pragma once

#include "../stream.h"
#include "aes-gcm.h"

namespace hcomm {

struct Keys {
  Key outgoing, incoming;
};

/** Any stream, in records. Nothing is read in place through it. OpenSSL must be available. */
std::unique_ptr<Stream> makeEncryptedStream(std::unique_ptr<Stream> inner, const Keys& keys);

}  // namespace hcomm
