#include "sequencer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace hcomm {
namespace {

constexpr double kLargestValue = 0x1p53 - 1;
constexpr size_t kMostRegisters = 1 << 20;
constexpr size_t kMostQueued = 1 << 22;
constexpr int kInstructionsPerResume = 4096;
/** Places in the words of a program. */
constexpr size_t kWindowWord = 2, kScratchWord = 3;

size_t indexBelow(double word, size_t limit, const char* problem) {
  require(word >= 0 && word < limit && word == size_t(word), problem);
  return word;
}

}  // namespace

Sequencer::Sequencer(const double* words, size_t count, std::vector<std::string> traps)
    : words_(words, words + count), traps_(std::move(traps)) {
  size_t at = 0;
  const auto word = [&](size_t limit) {
    require(at < count, "it is cut short");
    return indexBelow(words[at++], limit, "a word is out of range");
  };
  const auto list = [&] {
    const uint32_t length = word(std::min(count - at, kMostQueued));
    return Range{uint32_t(std::exchange(at, at + length)), length};
  };
  header_ = list();
  decodeProgram(words + header_.first, header_.count, program_);
  require(program_.steps.size() == 1 && program_.tasks.empty(), "its header has tasks");
  registers_.resize(word(kMostRegisters));
  disjoint_ = word(2);
  dropsEvents_ = word(2);
  while (at < count) {
    const Instruction instruction{Op(word(kOps)), list()};
    const auto [first, length] = instruction.operands;
    constexpr uint32_t kOperands[] = {3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 2, 2, 0, 0, 2};
    require(instruction.op == kTask || length == kOperands[instruction.op],
            "an operand is missing");
    for (const double* each = words + first; each < words + first + length; each++) {
      if (*each < -1) indexBelow(-2 - *each, registers_.size(), "a register is unknown");
      require(*each <= kLargestValue || instruction.op == kTask, "a constant is too large");
    }
    require(instruction.op > kLoad || words[first] < -1, "a result has no register");
    code_.push_back(instruction);
  }
}

void Sequencer::restart() {
  next_ = 0;
  emptyQueue();
}

void Sequencer::emptyQueue() {
  queue_.assign(&words_[header_.first], &words_[header_.first] + header_.count);
  openStep_ = header_.count - 1;
}

Sequencer::Stop Sequencer::resume(const std::vector<Memory>& buffers) {
  for (int budget = kInstructionsPerResume; next_ < code_.size(); budget--) {
    if (budget == 0) return kPaused;
    const auto [op, range] = code_[next_++];
    const double* const x = words_.data() + range.first;
    if (op < kLoad) {
      assign(x[0], compute(op, valueOf(x[1]), valueOf(x[2])));
    } else if (op == kLoad || op == kStore) {
      constexpr void (Sequencer::*kAccesses[])(Op, const double*, const std::vector<Memory>&) = {
          &Sequencer::access<int32_t>, &Sequencer::access<uint32_t>, &Sequencer::access<int64_t>,
          &Sequencer::access<double>};
      (this->*kAccesses[indexBelow(x[2], kNumberTypes, "a type is unknown")])(op, x, buffers);
    } else if (op == kJump) {
      if (valueOf(x[0]) == 0) next_ = indexBelow(x[1], code_.size() + 1, "a jump has no target");
    } else if (op == kTrap) {
      const auto& message = traps_[indexBelow(x[1], traps_.size(), "a trap has no message")];
      require(valueOf(x[0]) != 0, message.c_str());
    } else if (op == kRunSteps) {
      decodeQueue(valueOf(x[0]), valueOf(x[1]));
      return kRun;
    } else {
      require(queue_.size() < kMostQueued, "it queues too many tasks before running them");
      for (uint32_t i = 0; i < range.count; i++) queue_.push_back(valueOf(x[i]));
      if (op == kTask) {
        queue_[openStep_]++;
      } else {
        queue_[header_.count - 2]++;
        openStep_ = queue_.size();
        queue_.push_back(0);
      }
    }
  }
  return kEnded;
}

void Sequencer::checkOverlap(const std::vector<Memory>& buffers) {
  if (disjoint_) return;
  const auto startOf = [&](const Slice& slice) {
    return slice.offset + (slice.buffer == kScratch ? 0 : uintptr_t(buffers[slice.buffer].data));
  };
  // As when `data` is both the input and the output.
  const auto copiesToItself = [&](const Task& task) {
    const Operand& source = program_.operands[task.operands.first];
    if (task.reduces || source.peer != kLocal || task.slices.count != 1) return false;
    const Slice& from = program_.slices[source.firstSlice];
    const Slice& to = program_.slices[task.slices.first];
    return to.size == 0 || startOf(from) == startOf(to);
  };
  const auto note = [&](const Task& task, uint32_t first, bool written) {
    for (uint32_t i = first; i < first + task.slices.count; i++) {
      const Slice& slice = program_.slices[i];
      if (slice.size == 0) continue;
      const bool inScratch = slice.buffer == kScratch;
      const uint64_t size = inScratch ? std::min(slice.size, slice.windowBytes) : slice.size;
      extents_.push_back({inScratch, startOf(slice), startOf(slice) + size, &task, written});
    }
  };
  for (const Range step : program_.steps) {
    extents_.clear();
    for (uint32_t t = step.first; t < step.first + step.count; t++) {
      const Task& task = program_.tasks[t];
      if (task.kind == TaskKind::kFold && copiesToItself(task)) continue;
      note(task, task.slices.first, task.kind == TaskKind::kFold || task.kind == TaskKind::kRead);
      for (uint32_t i = 0; i < task.operands.count; i++) {
        const Operand& operand = program_.operands[task.operands.first + i];
        if (operand.peer == kLocal) note(task, operand.firstSlice, false);
      }
    }
    std::sort(extents_.begin(), extents_.end(), [](const Extent& a, const Extent& b) {
      return std::tie(a.inScratch, a.start) < std::tie(b.inScratch, b.start);
    });
    for (auto a = extents_.begin(); a != extents_.end(); ++a) {
      for (auto b = a + 1; b != extents_.end() && b->inScratch == a->inScratch && b->start < a->end;
           ++b) {
        if (!a->written && !b->written) continue;
        require(a->task == b->task, "within together(), one task writes memory that another uses");
        require(a->start == b->start && a->end == b->end,
                "a task's source overlaps its target without being it");
      }
    }
  }
}

double Sequencer::compute(Op op, double a, double b) {
  if (op == kDiv || op == kMod) {
    const int64_t dividend = a, divisor = b;
    require(divisor != 0, "it divides by zero");
    const int64_t rest = (dividend % divisor + divisor) % divisor;
    return op == kMod ? rest : (dividend - rest) / divisor;
  }
  const double results[] = {a + b,          a - b,         a * b,         0, 0, std::min(a, b),
                            std::max(a, b), double(a < b), double(a == b)};
  return results[op];
}

void Sequencer::assign(double word, double value) {
  require(std::abs(value) <= kLargestValue && value == int64_t(value),
          "a number is not a whole one below 2^53");
  registers_[size_t(-2 - word)] = value;
}

template <typename T>
void Sequencer::access(Op op, const double* x, const std::vector<Memory>& buffers) {
  const Memory& memory = buffers[indexBelow(x[1], buffers.size(), "a memory is unknown")];
  const size_t starts = memory.size < sizeof(T) ? 0 : memory.size - sizeof(T) + 1;
  uint8_t* const at = memory.data + indexBelow(valueOf(x[3]), starts, kOutsideMemory);
  T number;
  if (op == kLoad) {
    std::memcpy(&number, at, sizeof number);
    return assign(x[0], number);
  }
  const double value = valueOf(x[0]);
  require(
      value >= std::numeric_limits<T>::lowest() && value <= double(std::numeric_limits<T>::max()),
      "a number does not fit the type that it is stored as");
  number = value;
  std::memcpy(at, &number, sizeof number);
}

void Sequencer::decodeQueue(double window, double scratchCount) {
  queue_[kWindowWord] = window;
  queue_[kScratchWord] = scratchCount;
  // A kernel that is launched again with the same sizes queues the same words.
  if (queue_ != decoded_) {
    decoded_.clear();
    decodeProgram(queue_.data(), queue_.size(), program_);
    decoded_.swap(queue_);
  }
  emptyQueue();
}

}  // namespace hcomm
