// The order of a program: passes, steps and the tasks that advance together.
#include "thread.h"

#include <stdexcept>

namespace hcomm {

/** Work after which `advance` lets its caller look at the clock and at other Threads. */
constexpr size_t kWorkPerAdvance = 64 * 1024;
constexpr size_t kWorkPerStep = 64;

void Executable::checkBinding(const Program& bound) const {
  if (streams.size() != bound.peers.size() || ports.size() != streams.size()) {
    throw std::invalid_argument("it needs one channel per peer");
  }
  for (const Task& task : bound.tasks) {
    if (task.kind != TaskKind::kSend && task.peer != kLocal && !ports[task.peer]) {
      throw std::invalid_argument("it needs a one-sided channel");
    }
  }
}

void Thread::begin(const Launch& launch) {
  launch_ = &launch;
  followersEntered_ = 0;
  if (trace) trace->record(Trace::kBegan, {launch.call, 0, 0});
  enterStage(*launch.executable);
}

[[gnu::flatten]] bool Thread::finishShort(const Launch& launch, Backoff& backoff,
                                          uint64_t mostIdleMicros) {
  const Executable& executable = *launch.executable;
  const Program& program = executable.program;
  buffers_ = &launch.buffers;
  ShortProgram::Position position{};
  if (!trace && !fault_.kind && !aborted() && fitsBuffers(program) &&
      (executable.flattened || flatten(executable)) && reserveScratch(program)) {
    const ShortProgram::Setting setting{
        launch.call,
        launch.check,
        {scratch_.get(), launch.buffers[0].data, launch.buffers[1].data},
        group->oversubscribed};
    if (executable.flattened->run(setting, backoff, mostIdleMicros, position)) return true;
  }
  return beginAt(launch, position), false;
}

[[gnu::noinline]] bool Thread::flatten(const Executable& executable) {
  if (!executable.isShort) return false;
  executable.flattened = ShortProgram::of(executable.program, executable.streams);
  return executable.flattened != nullptr;
}

[[gnu::noinline]] void Thread::beginAt(const Launch& launch, ShortProgram::Position position) {
  begin(launch);
  if (position.step == 0 && position.tasksDone == 0) return;
  step_ = position.step;
  enterStep();
  for (uint64_t done = position.tasksDone; done != 0; done &= done - 1) {
    cursors_[__builtin_ctzll(done)].state = Cursor::kDone;
  }
}

/** The launch may have moved since the last call. */
void Thread::resume(const Launch& launch) {
  launch_ = &launch;
  buffers_ = stage_->fixedBuffers.empty() ? &launch.buffers : &stage_->fixedBuffers;
}

void Thread::enterStage(const Executable& stage) {
  stage_ = &stage;
  program_ = &stage.program;
  resume(*launch_);
  if (stage.sequencer) stage.sequencer->restart();
  fitsBuffers(stage.program) ? enterProgram(stage.program) : fail(Fault::kShortBuffer);
}

bool Thread::fitsBuffers(const Program& program) const {
  for (size_t i = 0; i < program.bufferBytes.size(); i++) {
    if (i >= buffers_->size() || (*buffers_)[i].size < program.bufferBytes[i]) return false;
  }
  return true;
}

/** Runs microcode up to its next steps, and enters those. */
Sequencer::Stop Thread::sequence() {
  Sequencer& sequencer = *stage_->sequencer;
  try {
    const Sequencer::Stop stop = sequencer.resume(*buffers_);
    work_ += stop == Sequencer::kPaused ? kWorkPerAdvance : kWorkPerStep;
    if (stop == Sequencer::kEnded && sequencer.dropsEvents()) {
      for (const auto& port : stage_->ports) {
        if (port) port->dropNotifies();
      }
    }
    if (stop != Sequencer::kRun) return stop;
    stage_->checkBinding(sequencer.program());
    require(fitsBuffers(sequencer.program()), kOutsideMemory);
    sequencer.checkOverlap(*buffers_);
    enterProgram(sequencer.program());
  } catch (const std::exception& error) {
    fail(Fault::kMicrocode);
    fault_.problem = error.what() + (", at instruction " + std::to_string(sequencer.position()));
  }
  return Sequencer::kRun;
}

bool Thread::reserveScratch(const Program& program) {
  const size_t size = program.scratchBytes * program.depth;
  if (size <= scratchSize_) return true;
  scratch_.reset(new (std::nothrow) uint8_t[size]);
  scratchSize_ = scratch_ ? size : 0;
  return scratch_ != nullptr;
}

void Thread::enterProgram(const Program& program) {
  program_ = &program;
  if (!reserveScratch(program)) return fail(Fault::kNoMemory);
  if (cursors_.size() < program_->widestStep) cursors_.resize(program_->widestStep);
  if (operands_.size() < program_->mostOperands) {
    operands_.resize(program_->mostOperands);
    types_.resize(program_->mostOperands);
  }
  pass_ = program_->steps.empty() ? program_->passes : 0;
  step_ = 0;
  if (pass_ == 0) enterStep();
}

Outcome Thread::advance(const Launch& launch) {
  if (aborted()) fail(Fault::kAborted);
  if (trace) trace->look();
  resume(launch);
  work_ = 0;
  const auto& followers = launch.executable->followers;
  bool ended = false;
  while (!fault_.kind) {
    if (pass_ >= program_->passes) {
      if (stage_->sequencer) {
        if (work_ >= kWorkPerAdvance) break;
        if (sequence() != Sequencer::kEnded) continue;
      }
      ended = followersEntered_ == followers.size();
      if (ended) break;
      enterStage(*followers[followersEntered_++]);
      continue;
    }
    if (work_ >= kWorkPerAdvance || !advanceStep()) break;
    work_ += kWorkPerStep;
    if (++step_ == program_->steps.size()) {
      step_ = 0;
      pass_++;
    }
    if (pass_ < program_->passes) enterStep();
  }
  for (Stream* stream : touched_) stream->flush();
  touched_.clear();

  Outcome outcome = work_ > 0 ? Outcome::kMoved : Outcome::kStalled;
  if (fault_.kind) {
    cancel(launch);
    outcome = Outcome::kFailed;
  } else if (ended) {
    publish(-1);
    outcome = Outcome::kDone;
  }
  if (trace) traceOutcome(outcome);
  return outcome;
}

void Thread::watch(const Launch& launch, Sleeper& sleeper) {
  resume(launch);
  for (uint32_t i = program_->steps[step_].count; i-- > 0;) {
    const Cursor& cursor = cursors_[i];
    if (cursor.state != Cursor::kActive || cursor.blockedPeer == kLocal) continue;
    publish(program_->peers[cursor.blockedPeer]);
    Stream* stream = streamOf(cursor.blockedPeer);
    if (stream) sleeper.watch(*stream, cursor.blockedDirection);
  }
}

void Thread::cancel(const Launch& launch) {
  fail(Fault::kAborted);
  for (Cursor& cursor : cursors_) {
    Stream* const stream = std::exchange(cursor.waitsOn, nullptr);
    if (stream && cursor.state == Cursor::kActive) stream->abort();
  }
  cancelRendezvous();
  for (Cursor& cursor : cursors_) cursor.posted = nullptr;
  const auto leave = [&](const Executable& stage) {
    for (const auto& port : stage.ports) {
      if (!port) continue;
      for (const Cursor& cursor : cursors_) port->cancel(&cursor);
    }
  };
  leave(*launch.executable);
  for (const auto& follower : launch.executable->followers) leave(*follower);
}

bool Thread::copyBuffer(QueuedLaunch& launch, uint32_t buffer) {
  if (buffer >= launch.buffers.size()) return false;
  // A peer may read the original until the rendezvous is cancelled.
  const Memory original = launch.buffers[buffer];
  if (!replaceByCopy(launch.buffers[buffer])) return false;
  if (!launch.begun || fault_.kind || pass_ >= program_->passes) return true;
  cancelRendezvous();
  // A port holds the address of a write that is under way.
  resume(launch);
  const Range step = program_->steps[step_];
  for (uint32_t i = 0; i < step.count; i++) {
    const Task& task = program_->tasks[step.first + i];
    if (task.kind != TaskKind::kWrite) continue;
    stage_->ports[task.peer]->relocate(&cursors_[i], spanOf(task.slices.first, 0, 0).data);
  }
  return true;
}

void Thread::cancelRendezvous() {
  for (const Cursor& cursor : cursors_) {
    if (cursor.posted) cursor.posted->cancel();
  }
}

void Thread::cancelPrivateRendezvous(const Memory& array) {
  for (const Cursor& cursor : cursors_) {
    if (cursor.posted && cursor.posted->isPrivate({array.data, array.size})) {
      cursor.posted->cancel();
    }
  }
}

void Thread::enterStep() {
  std::fill_n(cursors_.begin(), program_->steps[step_].count, Cursor{});
  if (trace) trace->record(Trace::kStep, position());
}

bool Thread::advanceStep() {
  const Range step = program_->steps[step_];
  bool finished = true;
  for (uint32_t i = 0; i < step.count && !fault_.kind; i++) {
    const Task& task = program_->tasks[step.first + i];
    Cursor& cursor = cursors_[i];
    if (cursor.state == Cursor::kActive ||
        (cursor.state == Cursor::kFresh && activate(task, cursor))) {
      if (task.kind == TaskKind::kSend) {
        send(task, cursor);
      } else if (task.kind == TaskKind::kFold) {
        reduce(task, cursor);
      } else {
        signalOrAccess(task, cursor);
      }
      if (trace && cursor.state == Cursor::kDone) traceDone(task);
    }
    finished &= cursor.state == Cursor::kDone;
  }
  return finished && !fault_.kind;
}

/** False if the task must wait for its turn, or has nothing to do in this pass. */
bool Thread::activate(const Task& task, Cursor& cursor) {
  for (uint32_t i = 0; i < task.after.count; i++) {
    if (cursors_[program_->predecessors[task.after.first + i]].state != Cursor::kDone) return false;
  }
  cursor.state = Cursor::kDone;
  if (pass_ < task.lag) return false;
  cursor.window = pass_ - task.lag;
  for (uint32_t i = 0; i < task.slices.count; i++) {
    cursor.total += sizeOf(program_->slices[task.slices.first + i], cursor.window);
  }
  if (cursor.window > 0 && cursor.total == 0) return false;
  cursor.left = cursor.total;
  cursor.state = Cursor::kActive;
  skip(task, cursor, 0);
  return true;
}

size_t Thread::sizeOf(const Slice& slice, uint64_t window) const {
  const uint64_t skipped = window * slice.windowBytes;
  return skipped < slice.size ? std::min(slice.size - skipped, slice.windowBytes) : 0;
}

/** What is left of a slice's window after `offset` bytes. */
Thread::Span Thread::spanOf(uint32_t index, uint64_t window, uint64_t offset) const {
  const Slice& slice = program_->slices[index];
  const size_t size = sizeOf(slice, window);
  if (size == 0) return {nullptr, 0};
  uint8_t* const base = slice.buffer == kScratch
                            ? &scratch_[window % program_->depth * program_->scratchBytes]
                            : (*buffers_)[slice.buffer].data + window * slice.windowBytes;
  return {base + slice.offset + offset, size - offset};
}

/** Moves the cursor on by `size` bytes, and then to the next slice that has any left. */
void Thread::skip(const Task& task, Cursor& cursor, size_t size) {
  cursor.left -= size;
  cursor.offset += size;
  while (cursor.left > 0) {
    const size_t here = sizeOf(program_->slices[task.slices.first + cursor.slice], cursor.window);
    if (cursor.offset < here) break;
    cursor.offset -= here;
    cursor.slice++;
  }
}

/** An attempt on `stream`, which is null while the channel connects, has moved nothing. */
void Thread::block(Cursor& cursor, int32_t peer, Stream* stream, Direction direction) {
  cursor.blockedPeer = peer;
  cursor.blockedDirection = direction;
  cursor.waitsOn = stream;
  if (stream && stream->ended(direction)) fail(Fault::kClosed, peer);
}

void Thread::touch(Stream* stream, size_t bytes) {
  if (touched_.empty() || touched_.back() != stream) touched_.push_back(stream);
  work_ += bytes;
}

void Thread::fail(Fault::Kind kind, int32_t peer) {
  if (fault_.kind) return;
  fault_.kind = kind;
  fault_.peer = peer == kLocal ? -1 : program_->peers[peer];
}

void Thread::publish(int32_t peer) {
  int32_t* const words = reinterpret_cast<int32_t*>(progress_.data);
  __atomic_store_n(words, peer, __ATOMIC_RELAXED);
  __atomic_store_n(words + 1, step_, __ATOMIC_RELAXED);
}

void Thread::traceDone(const Task& task) {
  if (task.kind == TaskKind::kSend) {
    trace->record(Trace::kSent, position(), program_->peers[task.peer]);
  }
  for (uint32_t i = 0; i < task.operands.count; i++) {
    const int32_t peer = program_->operands[task.operands.first + i].peer;
    if (peer != kLocal) trace->record(Trace::kReceived, position(), program_->peers[peer]);
  }
}

void Thread::traceOutcome(Outcome outcome) {
  if (outcome == Outcome::kMoved) return trace->moved();
  if (outcome != Outcome::kStalled) return trace->record(Trace::kEnded, position());
  int32_t peer = -1;
  for (uint32_t i = 0; i < program_->steps[step_].count; i++) {
    const Cursor& cursor = cursors_[i];
    if (cursor.state != Cursor::kActive || cursor.blockedPeer == kLocal) continue;
    if (peer < 0 || cursor.blockedDirection == kIncoming)
      peer = program_->peers[cursor.blockedPeer];
  }
  trace->stall(position(), peer);
}

}  // namespace hcomm
