// A shortcut for programs of a few short messages, whose time is all bookkeeping. It moves whole
// messages without cursors, and leaves a launch to `advance` as soon as a stream takes the slow
// path.
#include "thread.h"

namespace hcomm {

constexpr uint32_t kMostShortTasks = 63;

bool isShort(const Program& program) {
  const auto isShortTask = [&](const Task& task) {
    return (task.kind == TaskKind::kSend || task.kind == TaskKind::kFold) && !task.mixes &&
           task.slices.count == 1 && task.after.count == 0 &&
           program.slices[task.slices.first].size <= kMostShortBytes;
  };
  return program.passes == 1 && program.widestStep <= kMostShortTasks &&
         std::all_of(program.tasks.begin(), program.tasks.end(), isShortTask);
}

[[gnu::flatten]] bool Thread::finishShort(const Launch& launch, Backoff& backoff,
                                          uint64_t mostIdleMicros) {
  const Executable& executable = *launch.executable;
  const Program& program = executable.program;
  buffers_ = &launch.buffers;
  const bool ready = executable.isShort && !trace && !fault_.kind && !group->aborted() &&
                     program.scratchBytes <= scratchSize_ &&
                     program.mostOperands <= operands_.size() && fitsBuffers(program);
  if (!ready) return beginAt(launch, 0, 0), false;

  for (uint32_t step = 0; step < program.steps.size(); step++) {
    const Task* const tasks = program.tasks.data() + program.steps[step].first;
    const uint64_t all = (uint64_t{1} << program.steps[step].count) - 1;
    for (uint64_t done = 0; done != all;) {
      const uint64_t before = done;
      for (uint64_t left = all ^ done; left != 0; left &= left - 1) {
        const Attempt attempt = attemptShort(launch, tasks[__builtin_ctzll(left)]);
        if (attempt == Attempt::kSlowPath) return beginAt(launch, step, done), false;
        if (attempt == Attempt::kDone) done |= left & -left;
      }
      if (done != before) {
        backoff.reset();
      } else if (backoff.idleMicros() >= mostIdleMicros || !backoff.relax(group->oversubscribed)) {
        return beginAt(launch, step, done), false;
      }
    }
  }
  return true;
}

Attempt Thread::attemptShort(const Launch& launch, const Task& task) {
  const Executable& executable = *launch.executable;
  const Program& program = executable.program;
  const size_t size = program.slices[task.slices.first].size;
  const Envelope envelope{launch.call, launch.check, size};
  const auto fastPathTo = [&](int32_t peer) {
    Stream* const stream = executable.streams[peer]->get();
    return stream ? stream->shortMessages : nullptr;
  };
  const auto dataOf = [&](uint32_t index) -> uint8_t* {
    const Slice& slice = program.slices[index];
    if (size == 0) return nullptr;
    return (slice.buffer == kScratch ? scratch_.get() : launch.buffers[slice.buffer].data) +
           slice.offset;
  };

  if (task.kind == TaskKind::kSend) {
    ShortMessages* const path = fastPathTo(task.peer);
    const uint8_t* const source = dataOf(task.slices.first);
    const bool mayPost =
        size >= kLeastRendezvousBytes &&
        cache_.allowsRendezvous(source, {program, launch.buffers, 0, group->oversubscribed});
    return path ? path->writeShort(envelope, source, mayPost) : Attempt::kSlowPath;
  }

  const Operand* const operands = &program.operands[task.operands.first];
  for (uint32_t i = 0; i < task.operands.count; i++) {
    if (operands[i].peer == kLocal) {
      operands_[i] = dataOf(operands[i].firstSlice);
      continue;
    }
    ShortMessages* const path = fastPathTo(operands[i].peer);
    const Attempt attempt = path ? path->peekShort(envelope, operands_[i]) : Attempt::kSlowPath;
    if (attempt != Attempt::kDone) return attempt;
  }
  uint8_t* const target = dataOf(task.slices.first);
  if (size >= kLeastRendezvousBytes) cache_.noteResult({target, size});
  if (target && task.reduces) {
    program.kernel(target, operands_.data(), task.operands.count, size, task.divisor, false);
  } else if (target) {
    move(target, operands_[0], size);
  }
  for (uint32_t i = 0; i < task.operands.count; i++) {
    if (operands[i].peer != kLocal) fastPathTo(operands[i].peer)->consumeShort();
  }
  return Attempt::kDone;
}

[[gnu::noinline]] void Thread::beginAt(const Launch& launch, uint32_t step, uint64_t tasksDone) {
  begin(launch);
  if (step == 0 && tasksDone == 0) return;
  step_ = step;
  enterStep();
  for (; tasksDone != 0; tasksDone &= tasksDone - 1) {
    cursors_[__builtin_ctzll(tasksDone)].state = Cursor::kDone;
  }
}

}  // namespace hcomm
