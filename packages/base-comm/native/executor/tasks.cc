// What each kind of task does when it is its turn.
#include "thread.h"

namespace hcomm {

constexpr size_t kPartsPerWrite = 16;
/** A payload up to this size is fetched with its envelope; a longer one is read into its target. */
constexpr size_t kFetchAheadBytes = 32 * 1024;

void Thread::send(const Task& task, Cursor& cursor) {
  Stream* stream = streamOf(task.peer);
  if (!stream) return block(cursor, task.peer, nullptr, kOutgoing);

  if (cursor.opened == 0 && cursor.total >= kLeastPaddedBytes) {
    const uint8_t* const payload = spanOf(task.slices.first + cursor.slice, cursor.window, 0).data;
    cursor.padding = stream->wantsPadding(payload) ? kPaddingBytes : 0;
  }
  struct {
    Envelope envelope;
    uint8_t padding[kPaddingBytes];
  } padded;
  padded.envelope = {launch_->call, launch_->check,
                     cursor.total | uint64_t{cursor.padding / kPaddingUnit} << kPaddingShift};
  if (cursor.padding > 0) std::memset(padded.padding, 0, kPaddingBytes);
  const size_t headBytes = sizeof(Envelope) + cursor.padding;
  const Bytes head{reinterpret_cast<const uint8_t*>(&padded) + cursor.opened,
                   headBytes - cursor.opened};
  if (cursor.left >= kLeastRendezvousBytes && stream->rendezvous &&
      sendInPlace(task, cursor, *stream, head))
    return;

  Bytes parts[kPartsPerWrite];
  size_t count = 0;
  if (head.size > 0) parts[count++] = head;
  for (uint32_t i = cursor.slice; i < task.slices.count && count < kPartsPerWrite; i++) {
    const uint64_t offset = i == cursor.slice ? cursor.offset : 0;
    const Span span = spanOf(task.slices.first + i, cursor.window, offset);
    if (span.size > 0) parts[count++] = {span.data, span.size};
  }

  const size_t taken = stream->write(parts, count);
  if (taken == 0) return block(cursor, task.peer, stream, kOutgoing);
  touch(stream, taken);
  const size_t ofHead = std::min(taken, head.size);
  cursor.opened += ofHead;
  skip(task, cursor, taken - ofHead);
  if (cursor.opened == headBytes && cursor.left == 0) cursor.state = Cursor::kDone;
}

/** False if the next bytes must be written instead. */
bool Thread::sendInPlace(const Task& task, Cursor& cursor, Stream& stream, Bytes head) {
  Rendezvous& rendezvous = *stream.rendezvous;
  if (cursor.posted) {
    const std::optional<size_t> taken = rendezvous.complete();
    if (!taken) return block(cursor, task.peer, &stream, kOutgoing), true;
    cursor.posted = nullptr;
    work_++;
    skip(task, cursor, *taken);
    if (cursor.left == 0) cursor.state = Cursor::kDone;
    return true;
  }
  const Span next = spanOf(task.slices.first + cursor.slice, cursor.window, cursor.offset);
  if (rendezvous.sharesCaches && !cache_.allowsRendezvous(next.data, workload())) return false;
  const bool byKernel = CachePolicy::prefersKernelCopy(next.size, workload());
  if (!rendezvous.post(head, {next.data, next.size}, byKernel)) return false;
  touch(&stream, sizeof(Envelope));
  cursor.opened += head.size;
  cursor.posted = &rendezvous;
  cursor.waitsOn = &stream;
  return true;
}

void Thread::reduce(const Task& task, Cursor& cursor) {
  if (!openMessages(task, cursor)) return;
  for (size_t reduced = 0; cursor.left > 0;) {
    if (reduced >= kPieceBytes) return;
    const Span target = spanOf(task.slices.first + cursor.slice, cursor.window, cursor.offset);
    const size_t size =
        task.mixes ? reduceMixedPiece(task, cursor, target) : reducePiece(task, cursor, target);
    if (size == 0) return;
    work_ += size;
    reduced += size;
    skip(task, cursor, size);
  }
  if (cursor.total >= kLeastRendezvousBytes) {
    const Span result = spanOf(task.slices.first, cursor.window, 0);
    cache_.noteResult({result.data, result.size});
  }
  cursor.state = Cursor::kDone;
}

Bytes Thread::peek(Cursor& cursor, int32_t peer, size_t least, size_t wanted) {
  Stream* stream = streamOf(peer);
  const Bytes ready = stream ? stream->peek(least, wanted) : Bytes{};
  if (ready.size == 0) block(cursor, peer, stream, kIncoming);
  return ready;
}

/** Checks every peer's envelope before a single byte of the target is written. */
bool Thread::openMessages(const Task& task, Cursor& cursor) {
  const Operand* const operands = &program_->operands[task.operands.first];
  for (;; cursor.opened++) {
    if (cursor.padding > 0 && !skipPadding(cursor, operands[cursor.opened - 1].peer)) return false;
    if (cursor.opened == task.operands.count) return true;
    const int32_t peer = operands[cursor.opened].peer;
    if (peer == kLocal) continue;
    const uint64_t size = task.mixes ? messageBytes(task, cursor) : cursor.total;
    const Envelope expected{launch_->call, launch_->check, size};
    const size_t ahead = (task.reduces || task.mixes || size <= kFetchAheadBytes ? size : 0) +
                         (size >= kLeastPaddedBytes ? kPaddingBytes : 0);
    const Bytes ready = peek(cursor, peer, sizeof expected, sizeof expected + ahead);
    if (ready.size == 0) return false;
    Envelope received;
    std::memcpy(&received, ready.data, sizeof received);
    cursor.padding = (received.size >> kPaddingShift) * kPaddingUnit;
    received.size &= (uint64_t{1} << kPaddingShift) - 1;
    if (std::memcmp(&received, &expected, sizeof expected) != 0) {
      fail(Fault::kMismatch, peer);
      fault_.expected = expected;
      fault_.received = received;
      return false;
    }
    streamOf(peer)->consume(sizeof expected);
    touch(streamOf(peer), sizeof expected);
  }
}

bool Thread::skipPadding(Cursor& cursor, int32_t peer) {
  while (cursor.padding > 0) {
    const size_t size =
        std::min<size_t>(peek(cursor, peer, 1, cursor.padding).size, cursor.padding);
    if (size == 0) return false;
    streamOf(peer)->consume(size);
    touch(streamOf(peer), size);
    cursor.padding -= size;
  }
  return true;
}

/** Fills as much of `target` as every operand has ready, and returns that size. */
size_t Thread::reducePiece(const Task& task, Cursor& cursor, Span target) {
  const Operand* const operands = &program_->operands[task.operands.first];
  const auto stores = [&] { return CachePolicy::storesAt(target.data, target.size, workload()); };
  if (!task.reduces && operands[0].peer != kLocal) {
    Stream* stream = streamOf(operands[0].peer);
    const size_t size = stream->read(target.data, target.size, stores());
    size > 0 ? touch(stream, 0) : block(cursor, operands[0].peer, stream, kIncoming);
    return size;
  }

  size_t size = std::min(target.size, kPieceBytes);
  for (uint32_t i = 0; i < task.operands.count; i++) {
    if (operands[i].peer == kLocal) {
      operands_[i] =
          spanOf(operands[i].firstSlice + cursor.slice, cursor.window, cursor.offset).data;
      continue;
    }
    const Bytes ready = peek(cursor, operands[i].peer, program_->elementBytes, cursor.left);
    if (ready.size == 0) return 0;
    operands_[i] = ready.data;
    size = std::min(size, ready.size & -size_t{program_->elementBytes});
  }

  if (task.reduces) {
    const uint8_t* const* const sources = operands_.data();
    const size_t count = task.operands.count;
    const bool isOperand = std::count(sources, sources + count, target.data) > 0;
    cache_.storeReduction({target.data, size}, isOperand, workload(), [&](Stores chosen) {
      program_->kernel(target.data, sources, count, size, task.divisor, chosen == kStreaming);
    });
  } else if (target.data != operands_[0]) {
    move(target.data, operands_[0], size, stores());
  }
  consumeMessages(task, size);
  return size;
}

/** The same for a fold that mixes types. Its cursor counts the bytes of the target. */
size_t Thread::reduceMixedPiece(const Task& task, Cursor& cursor, Span target) {
  const Operand* const operands = &program_->operands[task.operands.first];
  const DataType targetType = program_->slices[task.slices.first + cursor.slice].dtype;
  const size_t wireWidth = kElementBytes[task.wire];
  const size_t first = elementsIn(cursor.offset, targetType);
  const size_t left = elementsIn(target.size, targetType);
  static_assert(kPieceBytes / sizeof(float) % kScaledElements == 0);
  size_t count = std::min(left, kPieceBytes / sizeof(float));
  for (uint32_t i = 0; i < task.operands.count; i++) {
    if (operands[i].peer == kLocal) {
      const uint32_t slice = operands[i].firstSlice + cursor.slice;
      types_[i] = program_->slices[slice].dtype;
      operands_[i] = spanOf(slice, cursor.window, byteLengthOf(first, types_[i])).data;
      continue;
    }
    const Bytes ready = peek(cursor, operands[i].peer, wireWidth, left * wireWidth);
    if (ready.size == 0) return 0;
    types_[i] = task.wire;
    operands_[i] = ready.data;
    count = std::min(count, ready.size / wireWidth);
  }
  program_->mixedKernel(target.data, targetType, operands_.data(), types_.data(),
                        task.operands.count, count, task.divisor);
  consumeMessages(task, count * wireWidth);
  return byteLengthOf(count, targetType);
}

/** The size of each message of a fold in this pass. */
uint64_t Thread::messageBytes(const Task& task, const Cursor& cursor) const {
  uint64_t count = 0;
  for (uint32_t i = 0; i < task.slices.count; i++) {
    const Slice& slice = program_->slices[task.slices.first + i];
    count += sizeOf(slice, cursor.window) / kElementBytes[slice.dtype];
  }
  return count * kElementBytes[task.wire];
}

void Thread::consumeMessages(const Task& task, size_t size) {
  const Operand* const operands = &program_->operands[task.operands.first];
  for (uint32_t i = 0; i < task.operands.count; i++) {
    if (operands[i].peer == kLocal) continue;
    Stream* stream = streamOf(operands[i].peer);
    // What was reduced into the target cannot be taken out again.
    if (!stream->consume(size)) fail(Fault::kClosed, operands[i].peer);
    touch(stream, 0);
  }
}

void Thread::signalOrAccess(const Task& task, Cursor& cursor) {
  AccessPort* port = task.peer == kLocal ? nullptr : stage_->ports[task.peer].get();
  bool done = true;
  if (task.kind == TaskKind::kThreadNotifyRecord) {
    group->notifies[task.index]++;
  } else if (task.kind == TaskKind::kThreadNotifyWait) {
    done = group->notifies[task.index] > 0;
    group->notifies[task.index] -= done;
  } else if (task.kind == TaskKind::kChannelNotifyWait) {
    done = port->takeNotify(task.index);
  } else {
    static_assert(int(TaskKind::kChannelNotifyRecord) - int(TaskKind::kWrite) == Frame::kNotify);
    const uint8_t kind = int(task.kind) - int(TaskKind::kWrite);
    const Span local = task.slices.count > 0 ? spanOf(task.slices.first, 0, 0) : Span{nullptr, 0};
    const uint8_t op = task.reduces ? uint8_t{program_->op} : Frame::kOverwrite;
    const Frame frame{kind, program_->dtype, op, 0, task.index, task.remoteOffset, local.size};
    done = port->request(&cursor, frame, local.data);
  }
  if (done) {
    cursor.state = Cursor::kDone;
    work_++;
  } else if (port && port->ended()) {
    fail(port->refused() ? Fault::kRefused : Fault::kClosed, task.peer);
  }
}

}  // namespace hcomm
