#include "short-program.h"

namespace hcomm {

bool ShortProgram::suits(const Program& program) {
  const auto isShort = [&](const Task& task) {
    return (task.kind == TaskKind::kSend || task.kind == TaskKind::kFold) && !task.mixes &&
           task.slices.count == 1 && task.after.count == 0 &&
           program.slices[task.slices.first].size <= kMostShortBytes;
  };
  return program.passes == 1 && program.widestStep <= kMostTasks &&
         program.mostOperands <= kMostTasks && program.bufferBytes.size() <= 2 &&
         std::all_of(program.tasks.begin(), program.tasks.end(), isShort);
}

std::unique_ptr<ShortProgram> ShortProgram::of(
    const Program& program, const std::vector<std::shared_ptr<NamedStream>>& streams) {
  for (const auto& stream : streams) {
    if (!stream->get() || !stream->get()->shortMessages) return nullptr;
  }
  const auto pathTo = [&](int32_t peer) { return streams[peer]->get()->shortMessages; };
  const auto placeOf = [&](uint32_t index) {
    const Slice& slice = program.slices[index];
    return Place{nullptr, slice.size > 0 ? slice.offset : 0, uint32_t(slice.buffer - kScratch)};
  };

  auto flat = std::make_unique<ShortProgram>();
  flat->kernel_ = program.kernel;
  flat->steps_ = program.steps;
  flat->moves_.reserve(program.tasks.size());
  flat->sources_.reserve(program.operands.size());
  for (const Operand& each : program.operands) {
    flat->sources_.push_back(each.peer == kLocal ? placeOf(each.firstSlice)
                                                 : Place{pathTo(each.peer), 0, 0});
  }
  for (const Range step : program.steps) {
    for (uint8_t i = 0; i < step.count; i++) {
      const Task& task = program.tasks[step.first + i];
      const uint32_t size = program.slices[task.slices.first].size;
      Move move{Move::kReduce, i, size, placeOf(task.slices.first), task.operands, task.divisor};
      if (task.kind == TaskKind::kSend) {
        move.kind = Move::kSend;
        move.own.path = pathTo(task.peer);
      } else if (!task.reduces) {
        move.own.path = flat->sources_[task.operands.first].path;
        move.kind = move.own.path ? Move::kReceive : Move::kCopy;
      }
      // In the order of their kinds, so that copies are made while the messages travel.
      const auto byKind = [](const Move& one, const Move& other) { return one.kind < other.kind; };
      auto& moves = flat->moves_;
      moves.insert(std::upper_bound(moves.end() - i, moves.end(), move, byKind), move);
    }
  }
  return flat;
}

bool ShortProgram::run(const Setting& setting, Backoff& backoff, uint64_t mostIdleMicros,
                       Position& at) const {
  for (const Range& step : steps_) {
    const Move* const moves = moves_.data() + step.first;
    uint64_t left = (uint64_t{1} << step.count) - 1;
    const auto stop = [&] {
      at = {uint32_t(&step - steps_.data()), 0};
      for (uint32_t i = 0; i < step.count; i++) at.tasksDone |= (~left >> i & 1) << moves[i].task;
      return false;
    };
    while (left != 0) {
      const uint64_t before = left;
      for (uint64_t untried = left; untried != 0; untried &= untried - 1) {
        const Attempt outcome = attempt(moves[__builtin_ctzll(untried)], setting);
        if (outcome == Attempt::kSlowPath) return stop();
        if (outcome == Attempt::kDone) left ^= untried & -untried;
      }
      if (left != before) {
        backoff.reset();
      } else if (backoff.idleMicros() >= mostIdleMicros || !backoff.relax(setting.oversubscribed)) {
        return stop();
      }
    }
  }
  return true;
}

inline Attempt ShortProgram::attempt(const Move& move, const Setting& setting) const {
  const Envelope envelope{setting.call, setting.check, move.size};
  uint8_t* const own = setting.bases[move.own.base] + move.own.offset;
  if (move.kind == Move::kSend) return move.own.path->writeShort(envelope, own);
  if (move.kind == Move::kReceive) return move.own.path->readShort(envelope, own);
  if (move.kind == Move::kReduce) return reduce(move, own, setting);
  const Place& source = sources_[move.sources.first];
  hcomm::move(own, setting.bases[source.base] + source.offset, move.size);
  return Attempt::kDone;
}

inline Attempt ShortProgram::reduce(const Move& move, uint8_t* target,
                                    const Setting& setting) const {
  const Envelope envelope{setting.call, setting.check, move.size};
  const Place* const sources = &sources_[move.sources.first];
  const uint8_t* operands[kMostTasks];
  for (uint32_t i = 0; i < move.sources.count; i++) {
    operands[i] = setting.bases[sources[i].base] + sources[i].offset;
    if (!sources[i].path) continue;
    const Attempt outcome = sources[i].path->peekShort(envelope, operands[i]);
    if (outcome != Attempt::kDone) return outcome;
  }
  kernel_(target, operands, move.sources.count, move.size, move.divisor, false);
  for (uint32_t i = 0; i < move.sources.count; i++) {
    if (sources[i].path) sources[i].path->consumeShort();
  }
  return Attempt::kDone;
}

}  // namespace hcomm
