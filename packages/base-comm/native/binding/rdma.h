// The exports that make RDMA streams. `src/common/rdma-addon.ts` documents them.
#pragma once

#include "../transport/rdma/access-stream.h"
#include "../transport/rdma/array-stream.h"
#include "channels.h"

namespace hcomm {

class RdmaChannels {
 public:
  explicit RdmaChannels(Channels& channels) : channels_(channels) {}

  void define(napi_env env, napi_value exports) {
#define EXPORT(name) method<&RdmaChannels::name>(#name, this)
    const napi_property_descriptor functions[] = {
        EXPORT(lockableBytes), EXPORT(openRail),   EXPORT(addressOfRail), EXPORT(connectRail),
        EXPORT(releaseRail),   EXPORT(writeProbe), EXPORT(readProbe),     EXPORT(attachRails),
    };
#undef EXPORT
    napi_define_properties(env, exports, std::size(functions), functions);
  }

 private:
  double lockableBytes() {
    const size_t limit = rdma::lockableBytes();
    return limit == SIZE_MAX ? std::numeric_limits<double>::infinity() : limit;
  }

  int32_t openRail(Value device, Value port, Value mode, Value rails) {
    return rails_.add(std::make_shared<rdma::Rail>(
        device.text(), port.integer(), rdma::Mode(mode.integer()), std::max(rails.integer(), 1)));
  }
  void releaseRail(Value rail) { rails_.remove(rail); }

  std::vector<double> addressOfRail(Value rail) {
    const rdma::RailAddress& own = rails_[rail]->address();
    const uint32_t words[] = {own.lid, own.mtu,       own.ringQp, own.arrayQp,
                              own.psn, own.slotBytes, own.window};
    return {std::begin(words), std::end(words)};
  }

  void connectRail(Value rail, Value peer, Value gid, Value settings) {
    const std::vector<Value> words = peer.list(), bytes = settings.list();
    const auto word = [&](size_t i) { return uint32_t(words.at(i).integer()); };
    const auto byte = [&](size_t i) { return uint8_t(bytes.at(i).integer()); };
    rdma::Path path{{}, byte(0), byte(1) != 0, byte(2), byte(3), byte(4), byte(5)};
    const Memory target = gid.memory();
    std::copy_n(target.data, std::min(target.size, path.gid.size()), path.gid.begin());
    rails_[rail]->connect({word(0), word(1), word(2), word(3), word(4), word(5), word(6)}, path);
  }

  void writeProbe(Value handle, Value probe) {
    rdma::Rail& rail = *rails_[handle];
    const Memory memory = probe.memory();
    const Bytes bytes{memory.data, memory.size};
    if (rail.maySend()) rail.send(rdma::Record::kData, 0, &bytes, 1, 0);
  }

  int32_t readProbe(Value handle, Value into) {
    rdma::Rail& rail = *rails_[handle];
    rail.poll();
    if (rail.arrived.empty()) return rail.failed() ? -1 : 0;
    const rdma::Record record = rail.arrived.front();
    const Memory memory = into.memory();
    std::copy_n(record.payload.data, std::min(memory.size, record.payload.size), memory.data);
    rail.arrived.pop_front();
    rail.release(record);
    return 1;
  }

  void attachRails(Value stream, Value handles, Value socket, Value eager) {
    std::vector<std::shared_ptr<rdma::Rail>> rails;
    for (const Value handle : handles.list()) rails.push_back(rails_[handle]);
    const rdma::Mode mode = rails.at(0)->mode;
    const auto set = rdma::RailSet::create(std::move(rails), Channels::duplicate(socket.integer()));
    std::unique_ptr<Stream> made;
    if (mode == rdma::Mode::kArrays) {
      made = std::make_unique<rdma::ArrayStream>(set, eager.integer());
    } else if (mode == rdma::Mode::kAccess) {
      made = std::make_unique<rdma::AccessStream>(set);
    } else {
      made = std::make_unique<rdma::RingStream>(set);
    }
    channels_.streams[stream]->attach(std::move(made));
    Sleeper::ringAll();
  }

  Channels& channels_;
  Handles<rdma::Rail> rails_;
};

}  // namespace hcomm
