#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "transport.h"

namespace hcomm {

/** One stream of a channel. Programs may name it before another thread has connected it. */
class Stream {
 public:
  /** Every thread of the process gets the same stream for the same key. */
  static std::shared_ptr<Stream> named(const std::string& key);

  explicit Stream(std::string key) : key_(std::move(key)) {}
  ~Stream();

  /** Null until attached. */
  Transport* transport() const { return transport_.load(std::memory_order_acquire); }
  /** Only the first transport is kept. */
  void attach(std::unique_ptr<Transport> transport);

 private:
  const std::string key_;
  std::atomic<Transport*> transport_{nullptr};
};

}  // namespace hcomm
