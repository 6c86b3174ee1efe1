#pragma once

#include <atomic>
#include <string>

#include "encryption/encrypted-stream.h"

namespace hcomm {

/** One stream of a channel. Programs may name it before another thread has connected it. */
class NamedStream {
 public:
  /** Every thread of the process gets the same stream for the same key. */
  static std::shared_ptr<NamedStream> named(const std::string& key);

  explicit NamedStream(std::string key) : key_(std::move(key)) {}
  ~NamedStream();

  /** Null until attached. */
  Stream* get() const { return stream_.load(std::memory_order_acquire); }
  /** With keys, the stream that this thread attaches next is encrypted. */
  void encryptWith(std::optional<Keys> keys) { keys_ = keys; }
  /** Only the first stream is kept. */
  void attach(std::unique_ptr<Stream> stream);

 private:
  const std::string key_;
  std::optional<Keys> keys_;
  std::atomic<Stream*> stream_{nullptr};
};

}  // namespace hcomm
