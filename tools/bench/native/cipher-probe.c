// A Node.js addon that prints the seconds which Node's own OpenSSL needs to encrypt and decrypt one
// byte with AES-256-GCM, at its best: in long messages that stay in the cache.
#include <stdio.h>
#include <time.h>

void* EVP_CIPHER_CTX_new(void);
const void* EVP_aes_256_gcm(void);
int EVP_CipherInit_ex(void*, const void*, void*, const void* key, const void* nonce, int encrypts);
int EVP_CipherUpdate(void*, void* into, int* written, const void* from, int size);

enum { kPiece = 128 * 1024, kPieces = 256, kRounds = 5 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

void* napi_register_module_v1(void* env, void* exports) {
  static char key[32], nonce[12], bytes[kPiece];
  void* context = EVP_CIPHER_CTX_new();
  double least = 1e9;
  for (int round = 0; round < kRounds; round++) {
    const double began = now();
    for (int encrypts = 0, written; encrypts < 2; encrypts++) {
      EVP_CipherInit_ex(context, EVP_aes_256_gcm(), NULL, key, nonce, encrypts);
      for (int i = 0; i < kPieces; i++) EVP_CipherUpdate(context, bytes, &written, bytes, kPiece);
    }
    if (now() - began < least) least = now() - began;
  }
  printf("%g\n", least / kPiece / kPieces);
  return exports;
}
