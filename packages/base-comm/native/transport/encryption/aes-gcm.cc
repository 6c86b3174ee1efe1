#include "aes-gcm.h"

#include <dlfcn.h>

namespace hcomm {
namespace {

constexpr int kGetTag = 0x10, kSetTag = 0x11;

template <typename Function>
Function* find(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

using Input = const uint8_t*;
const auto newContext = find<void*()>("EVP_CIPHER_CTX_new");
const auto freeContext = find<void(void*)>("EVP_CIPHER_CTX_free");
const auto control = find<int(void*, int, int, void*)>("EVP_CIPHER_CTX_ctrl");
const auto aes256Gcm = find<const void*()>("EVP_aes_256_gcm");
const auto cipherInit =
    find<int(void*, const void*, void*, Input, Input, int)>("EVP_CipherInit_ex");
const auto cipherUpdate = find<int(void*, uint8_t*, int*, Input, int)>("EVP_CipherUpdate");
const auto cipherFinal = find<int(void*, uint8_t*, int*)>("EVP_CipherFinal_ex");

}  // namespace

bool AesGcm::available() {
  return newContext && freeContext && control && aes256Gcm && cipherInit && cipherUpdate &&
         cipherFinal;
}

AesGcm::AesGcm(const Key& key, bool encrypts) : context_(newContext()), encrypts_(encrypts) {
  sound_ =
      context_ && cipherInit(context_, aes256Gcm(), nullptr, key.data(), nullptr, encrypts) > 0;
}

AesGcm::~AesGcm() { freeContext(context_); }

void AesGcm::begin() {
  uint8_t nonce[12] = {};
  for (int i = 0; i < 8; i++) nonce[11 - i] = count_ >> (8 * i);
  count_++;
  sound_ = sound_ && cipherInit(context_, nullptr, nullptr, nullptr, nonce, encrypts_) > 0;
}

void AesGcm::update(uint8_t* into, Bytes bytes) {
  int written;
  sound_ = sound_ && cipherUpdate(context_, into, &written, bytes.data, bytes.size) > 0;
}

bool AesGcm::finish(uint8_t* tag) {
  int written;
  return sound_ = sound_ && (encrypts_ || control(context_, kSetTag, kTagBytes, tag) > 0) &&
                  cipherFinal(context_, tag, &written) > 0 &&
                  (!encrypts_ || control(context_, kGetTag, kTagBytes, tag) > 0);
}

}  // namespace hcomm
