#include "access-port.h"

namespace hcomm {

DirectAccess* AccessPort::directAccess() const {
  const Stream* stream = stream_->get();
  return stream ? stream->directAccess : nullptr;
}

void AccessPort::expose(uint32_t key, Memory memory, bool lasting) {
  if (lasting && !ended_ && directAccess()) directAccess()->grant(key, memory);
  exposed_[key] = std::move(memory);
}

void AccessPort::revoke(uint32_t key) {
  if (directAccess()) directAccess()->revoke(key);
  exposed_.erase(key);
  if (reply_.pending && reply_.frame.key == key && !replaceByCopy(reply_.payload)) close();
  if (incoming_.data && !incomingIsReply_ && incomingKey_ == key) {
    incoming_ = {nullptr, incoming_.size, {}};
    kernel_ = nullptr;
    refuse();
  }
}

bool AccessPort::request(const void* owner, const Frame& frame, uint8_t* local) {
  if (!owner_) {
    owner_ = owner;
    local_ = local;
    request_ = {frame, {local, frame.kind == Frame::kWrite ? frame.size : 0, {}}, 0, true};
    const bool copies = frame.kind == Frame::kRead ||
                        (frame.kind == Frame::kWrite && frame.op == Frame::kOverwrite);
    remote_ = copies && frame.size > 0 && !unfenced_ && directAccess()
                  ? directAccess()->locate(frame.key, frame.offset, frame.size)
                  : std::nullopt;
    awaitsReply_ = !remote_ && (frame.kind == Frame::kRead || frame.kind == Frame::kFence);
    unfenced_ = !remote_ && !awaitsReply_ && (unfenced_ || frame.kind == Frame::kWrite);
    serve();
  }
  if (owner_ != owner || request_.pending || awaitsReply_) return false;
  owner_ = nullptr;
  return true;
}

void AccessPort::cancel(const void* owner) {
  if (owner_ == owner) close();
}

void AccessPort::relocate(const void* owner, uint8_t* local) {
  if (owner_ == owner && request_.pending) request_.payload.data = local;
}

void AccessPort::close() {
  Stream* stream = stream_->get();
  if (std::exchange(ended_, true) || !stream) return;
  refused_ |= directAccess() && directAccess()->refused();
  stream->shutDown();
}

bool AccessPort::takeNotify(uint32_t notify) {
  if (notifies_[notify] == 0) return false;
  notifies_[notify]--;
  return true;
}

bool AccessPort::serve() {
  Stream* stream = stream_->get();
  if (!stream || ended_) return false;
  const bool received = incoming_.size > 0 ? receivePayload(*stream) : receiveHeader(*stream);
  const bool sent = !ended_ && transmit(*stream);
  stream->flush();
  if (!received && stream->ended(kIncoming)) close();
  return received || sent || ended_;
}

void AccessPort::watch(Sleeper& sleeper) {
  Stream* stream = stream_->get();
  if (!stream || ended_) return;
  sleeper.watch(*stream, kIncoming);
  if (request_.pending || reply_.pending) sleeper.watch(*stream, kOutgoing);
}

bool AccessPort::transmit(Stream& stream) {
  // A direct read holds the stream's buffers, so a reply that went first would wait for ever.
  const bool midRequest = request_.pending && (request_.sent > 0 || remote_);
  Outgoing& out = reply_.pending && !midRequest ? reply_ : request_;
  if (!out.pending) return false;
  if (&out == &request_ && remote_) return accessDirectly(*stream.directAccess);

  const size_t inHeader = std::min(out.sent, sizeof(Frame)), inPayload = out.sent - inHeader;
  Bytes parts[2];
  size_t count = 0;
  if (inHeader < sizeof(Frame)) {
    parts[count++] = {reinterpret_cast<uint8_t*>(&out.frame) + inHeader, sizeof(Frame) - inHeader};
  }
  if (inPayload < out.payload.size) {
    parts[count++] = {out.payload.data + inPayload, out.payload.size - inPayload};
  }
  const size_t taken = stream.write(parts, count);
  out.sent += taken;
  if (out.sent == sizeof(Frame) + out.payload.size) {
    out.pending = false;
    out.payload = {};
  }
  return taken > 0;
}

bool AccessPort::accessDirectly(DirectAccess& direct) {
  const Frame& frame = request_.frame;
  const size_t done = request_.sent, left = frame.size - done;
  const RemoteAddress there{remote_->address + done, remote_->key};
  size_t size;
  if (frame.kind == Frame::kWrite) {
    size = direct.put(there, {request_.payload.data + done, left});
  } else {
    const Bytes got = direct.get(there, left);
    if ((size = got.size) == 0) return false;
    const uint8_t* const operands[] = {local_ + done, got.data};
    frame.op == Frame::kOverwrite ? copy(local_ + done, got.data, size)
                                  : kernelFor(DataType(frame.dtype), ReduceOp(frame.op))(
                                        local_ + done, operands, 2, size, 1, false);
  }
  request_.sent += size;
  request_.pending = size < left;
  return size > 0;
}

bool AccessPort::receiveHeader(Stream& stream) {
  const Bytes ready = stream.peek(sizeof(Frame), sizeof(Frame));
  if (ready.size == 0) return false;
  Frame frame;
  std::memcpy(&frame, ready.data, sizeof frame);
  stream.consume(sizeof frame);

  Memory found;
  switch (frame.kind) {
    case Frame::kWrite:
      expect(resolve(frame, found) ? found : Memory{nullptr, frame.size, {}}, frame);
      break;
    case Frame::kRead:
    case Frame::kFence:
      // A peer waits for each reply, so a second request now breaks the protocol.
      if (reply_.pending && !refusing_) close();
      if (frame.kind == Frame::kRead ? resolve(frame, found) : !refusing_) {
        reply_ = {{Frame::kReply, 0, 0, 0, frame.key, 0, found.size}, found, 0, true};
      }
      break;
    case Frame::kNotify:
      if (frame.key >= kNotifies) close();
      if (!ended_ && !refusing_) notifies_[frame.key]++;
      break;
    case Frame::kReply:
      if (!awaitsReply_ || request_.pending || frame.size != request_.frame.size) {
        close();
        break;
      }
      incomingIsReply_ = true;
      expect({local_, frame.size, {}}, request_.frame);
      break;
    case Frame::kRefusal:
      refused_ = true;
      close();
      break;
    default:
      close();
  }
  return true;
}

/** Finds the exposed bytes that `frame` names. After one refusal, everything is refused. */
bool AccessPort::resolve(const Frame& frame, Memory& found) {
  if (refusing_) return false;
  const auto entry = exposed_.find(frame.key);
  const bool reduces = frame.op != Frame::kOverwrite;
  const bool valid = entry != exposed_.end() && frame.size <= entry->second.size &&
                     frame.offset <= entry->second.size - frame.size &&
                     (!reduces || (kernelFor(DataType(frame.dtype), ReduceOp(frame.op)) &&
                                   frame.size % kElementBytes[frame.dtype] == 0));
  if (valid) {
    found = {entry->second.data + frame.offset, frame.size, entry->second.pin};
    return true;
  }
  refuse();
  return false;
}

void AccessPort::refuse() {
  refusing_ = true;
  if (reply_.pending) return close();
  reply_ = {{Frame::kRefusal, 0, 0, 0, 0, 0, 0}, {}, 0, true};
}

void AccessPort::expect(Memory target, const Frame& how) {
  const bool reduces = target.data && how.op != Frame::kOverwrite;
  kernel_ = reduces ? kernelFor(DataType(how.dtype), ReduceOp(how.op)) : nullptr;
  elementBytes_ = reduces ? kElementBytes[how.dtype] : 1;
  incoming_ = std::move(target);
  incomingKey_ = how.key;
  if (incoming_.size == 0) finishIncoming();
}

bool AccessPort::receivePayload(Stream& stream) {
  size_t size;
  if (incoming_.data && !kernel_) {
    size = stream.read(incoming_.data, incoming_.size, kCached);
  } else {
    const Bytes ready = stream.peek(elementBytes_, incoming_.size);
    size = std::min(ready.size, incoming_.size) / elementBytes_ * elementBytes_;
    if (size == 0) return false;
    const uint8_t* const operands[] = {incoming_.data, ready.data};
    if (kernel_) kernel_(incoming_.data, operands, 2, size, 1, false);
    stream.consume(size);
  }
  if (incoming_.data) incoming_.data += size;
  incoming_.size -= size;
  if (incoming_.size == 0) finishIncoming();
  return size > 0;
}

void AccessPort::finishIncoming() {
  incoming_ = {};
  if (std::exchange(incomingIsReply_, false)) awaitsReply_ = false;
}

}  // namespace hcomm
