#include "stream.h"

#include <mutex>
#include <unordered_map>

namespace hcomm {
namespace {

struct Registry {
  std::mutex mutex;
  std::unordered_map<std::string, std::weak_ptr<Stream>> streams;
};

// Never destroyed: other threads may still run while the process exits.
Registry& registry = *new Registry;

}  // namespace

std::shared_ptr<Stream> Stream::named(const std::string& key) {
  std::lock_guard lock(registry.mutex);
  std::weak_ptr<Stream>& entry = registry.streams[key];
  std::shared_ptr<Stream> stream = entry.lock();
  if (!stream) entry = stream = std::make_shared<Stream>(key);
  return stream;
}

Stream::~Stream() {
  delete transport();
  std::lock_guard lock(registry.mutex);
  const auto entry = registry.streams.find(key_);
  if (entry != registry.streams.end() && entry->second.expired()) registry.streams.erase(entry);
}

void Stream::attach(std::unique_ptr<Transport> transport) {
  Transport* none = nullptr;
  if (transport_.compare_exchange_strong(none, transport.get())) transport.release();
}

}  // namespace hcomm
