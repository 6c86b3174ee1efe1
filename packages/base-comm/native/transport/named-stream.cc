#include "named-stream.h"

#include <mutex>
#include <unordered_map>

namespace hcomm {
namespace {

struct Registry {
  std::mutex mutex;
  std::unordered_map<std::string, std::weak_ptr<NamedStream>> streams;
};

// Never destroyed: other threads may still run while the process exits.
Registry& registry = *new Registry;

}  // namespace

std::shared_ptr<NamedStream> NamedStream::named(const std::string& key) {
  std::lock_guard lock(registry.mutex);
  std::weak_ptr<NamedStream>& entry = registry.streams[key];
  std::shared_ptr<NamedStream> stream = entry.lock();
  if (!stream) entry = stream = std::make_shared<NamedStream>(key);
  return stream;
}

NamedStream::~NamedStream() {
  delete get();
  std::lock_guard lock(registry.mutex);
  const auto entry = registry.streams.find(key_);
  if (entry != registry.streams.end() && entry->second.expired()) registry.streams.erase(entry);
}

void NamedStream::attach(std::unique_ptr<Stream> stream) {
  if (keys_) stream = makeEncryptedStream(std::move(stream), *keys_);
  Stream* none = nullptr;
  if (stream_.compare_exchange_strong(none, stream.get())) stream.release();
}

}  // namespace hcomm
