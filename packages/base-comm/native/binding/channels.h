// The exports that make channels. `src/common/channel-addon.ts` documents them.
#pragma once

#include <fcntl.h>

#include <cerrno>
#include <system_error>

#include "../executor/waiting.h"
#include "../transport/named-stream.h"
#include "../transport/shm/shm-stream.h"
#include "../transport/tcp/tcp-stream.h"
#include "exports.h"

namespace hcomm {

class Channels {
 public:
  void define(napi_env env, napi_value exports) {
#define EXPORT(name) method<&Channels::name>(#name, this)
    const napi_property_descriptor functions[] = {
        EXPORT(createRings),    EXPORT(createMemory),  EXPORT(mapBuffer),
        EXPORT(freeBuffer),     EXPORT(mapMemory),     EXPORT(closeDescriptor),
        EXPORT(releaseMemory),  EXPORT(openMailbox),   EXPORT(postDescriptor),
        EXPORT(takeDescriptor), EXPORT(openStream),    EXPORT(releaseStream),
        EXPORT(attachMemory),   EXPORT(attachSockets), EXPORT(postId),
        EXPORT(takeSender),     EXPORT(holdProcess),   EXPORT(releaseProcess),
        EXPORT(canEncrypt),     EXPORT(encryptStream), EXPORT(trafficOf),
        EXPORT(isCorrupt),      EXPORT(closeMailbox),  EXPORT(writeMark),
        EXPORT(hasMark),
    };
#undef EXPORT
    napi_define_properties(env, exports, std::size(functions), functions);
  }

  static Descriptor duplicate(int fd) {
    if (fd < 0) return Descriptor();
    Descriptor copy(fcntl(fd, F_DUPFD_CLOEXEC, 0));
    if (copy.get() < 0) throw std::system_error(errno, std::generic_category(), "dup");
    return copy;
  }

  Handles<NamedStream> streams;

 private:
  int32_t createRings(Value ringBytes) {
    return SharedMemory::create(shmStreamBytes(ringBytes.integer()));
  }
  int32_t createMemory(Value size) { return SharedMemory::create(size.wide()); }

  napi_value mapBuffer(Value fd, Value memory, Value offset, Value size) {
    auto mapping = Mapping::create(fd.integer(), {memory.wide(), offset.wide(), size.wide()});
    if (!mapping) return nullptr;
    const auto finalize = [](napi_env, void*, void* owner) {
      delete static_cast<std::shared_ptr<Mapping>*>(owner);
    };
    napi_value buffer;
    check(napi_create_external_arraybuffer(fd.env(), mapping->data, mapping->part.size, finalize,
                                           new std::shared_ptr<Mapping>(mapping), &buffer));
    check(napi_wrap(fd.env(), buffer, mapping.get(), nullptr, nullptr, nullptr));
    return buffer;
  }
  void freeBuffer(Value buffer, Value discard) {
    void* mapping;
    bool detached;
    check(napi_is_detached_arraybuffer(buffer.env(), buffer.raw(), &detached));
    check(napi_unwrap(buffer.env(), buffer.raw(), &mapping));
    if (!detached) static_cast<Mapping*>(mapping)->free(discard.integer());
  }

  int32_t mapMemory(Value fd) {
    auto memory = SharedMemory::map(fd.integer());
    return memory ? memories_.add(std::move(memory)) : -1;
  }
  // macOS can map shared memory, but can neither read nor write its descriptor.
  int32_t writeMark(Value fd, Value text) {
    const auto memory = SharedMemory::map(fd.integer());
    const std::string mark = text.text();
    return memory && mark.size() < memory->size &&
           std::memcpy(memory->data, mark.c_str(), mark.size() + 1);
  }
  int32_t hasMark(Value fd, Value text) {
    const auto memory = SharedMemory::map(fd.integer());
    const std::string mark = text.text();
    return memory && mark.size() < memory->size &&
           std::memcmp(memory->data, mark.c_str(), mark.size() + 1) == 0;
  }
  void closeDescriptor(Value fd) { close(fd.integer()); }
  void releaseMemory(Value memory) { memories_.remove(memory); }
  int32_t openMailbox(Value name) { return hcomm::openMailbox(name.text()); }
  void closeMailbox(Value mailbox) { hcomm::closeMailbox(mailbox.integer()); }
  int32_t postDescriptor(Value name, Value fd) {
    return hcomm::postDescriptor(name.text(), fd.integer());
  }
  int32_t takeDescriptor(Value mailbox) { return hcomm::takeDescriptor(mailbox.integer()); }
  int32_t postId(Value name, Value id) { return hcomm::postId(name.text(), id.wide()); }
  int32_t takeSender(Value mailbox, Value id) {
    return hcomm::takeSender(mailbox.integer(), id.wide());
  }
  int32_t holdProcess(Value pid) {
    auto process = PeerProcess::hold(pid.integer());
    return process ? processes_.add(std::move(process)) : -1;
  }
  void releaseProcess(Value process) { processes_.remove(process); }

  int32_t openStream(Value key) { return streams.add(NamedStream::named(key.text())); }
  void releaseStream(Value stream) { streams.remove(stream); }

  int32_t canEncrypt() { return AesGcm::available(); }
  void encryptStream(Value stream, Value outgoing, Value incoming) {
    if (!outgoing.given()) return streams[stream]->encryptWith(std::nullopt);
    if (!AesGcm::available()) throw std::runtime_error("the addon finds no OpenSSL");
    streams[stream]->encryptWith(Keys{keyOf(outgoing), keyOf(incoming)});
  }
  int32_t isCorrupt(Value stream) {
    return streams[stream]->get() && streams[stream]->get()->corrupt();
  }
  std::vector<double> trafficOf(Value stream) {
    std::vector<double> counts;
    if (const Stream* attached = streams[stream]->get()) {
      for (const Traffic& plane : attached->traffic())
        counts.insert(counts.end(), {double(plane.sent), double(plane.received)});
    }
    return counts;
  }

  void attachMemory(Value stream, Value memory, Value side, Value doorbell, Value eager,
                    Value ends) {
    auto shm = makeShmStream(memories_[memory], side.integer(), duplicate(doorbell.integer()),
                             eager.integer(), ends.given() ? endsOf(ends.list()) : Ends{});
    if (!shm) throw std::invalid_argument("the shared memory has a wrong size");
    streams[stream]->attach(std::move(shm));
    Sleeper::ringAll();
  }

  void attachSockets(Value stream, Value fds, Value early) {
    const std::vector<Value> descriptors = fds.list(), prefixes = early.list();
    std::vector<Socket> sockets;
    for (size_t i = 0; i < descriptors.size(); i++) {
      const Memory prefix = prefixes.at(i).memory();
      sockets.push_back(
          {duplicate(descriptors[i].integer()), {prefix.data, prefix.data + prefix.size}});
    }
    if (sockets.empty()) sockets.push_back({Descriptor(), {}});
    streams[stream]->attach(makeTcpStream(std::move(sockets)));
    Sleeper::ringAll();
  }

  static Key keyOf(Value bytes) {
    const Memory given = bytes.memory();
    Key key;
    if (given.size != key.size()) throw std::invalid_argument("a key has a wrong size");
    std::copy_n(given.data, key.size(), key.begin());
    return key;
  }

  Ends endsOf(const std::vector<Value>& parts) {
    const Value process = parts.at(0);
    return {process.integer() < 0 ? nullptr : processes_[process], parts.at(1).wide(),
            parts.at(2).wide()};
  }

  Handles<SharedMemory> memories_;
  Handles<PeerProcess> processes_;
};

}  // namespace hcomm
