#include "program.h"

#include <algorithm>

namespace hcomm {
namespace {

// Small enough that no sum or product below overflows.
constexpr uint64_t kMostElements = uint64_t{1} << 44;
constexpr uint64_t kMostEntries = 1 << 24;
constexpr uint64_t kMostBuffers = 1 << 16;
constexpr uint64_t kMostLag = 1 << 12;
constexpr int64_t kProgramType = -1;
constexpr double kLeastDivisor = 0x1p-64;
constexpr const char* kMiscut = "a fold's operand is not cut like its target";

class Decoder {
 public:
  Decoder(const double* words, size_t count, Program& into)
      : next_(words), end_(words + count), program_(into) {
    const auto clear = [](auto&... tables) { (tables.clear(), ...); };
    clear(into.peers, into.bufferBytes, into.steps, into.tasks, into.slices, into.operands,
          into.predecessors);
    into.depth = 1;
    into.widestStep = into.mostOperands = 0;
    into.reduces = false;
    // Growing the tables would take longer than filling them. A usual task has 7 to 10 words.
    into.tasks.reserve(count / 8);
    into.slices.reserve(count / 7);
    into.operands.reserve(count / 16);
  }

  void decode() {
    program_.dtype = static_cast<DataType>(below(kDataTypes, "its data type is unknown"));
    program_.op = static_cast<ReduceOp>(below(kReduceOps, "its reduce op is unknown"));
    program_.kernel = kernelFor(program_.dtype, program_.op);
    require(program_.op < kAnd || program_.kernel, "a bitwise op needs integers");
    program_.mixedKernel = mixedKernelFor(program_.op);
    program_.elementBytes = kElementBytes[program_.dtype];
    window_ = count();
    require(window_ > 0, "its window is empty");
    program_.scratchBytes = bytes();
    for (uint64_t n = entries(); n > 0; n--) {
      program_.peers.push_back(below(INT32_MAX, "a peer is not an index"));
    }
    lastUse_.resize(program_.peers.size() * kUses);
    for (uint64_t n = entries(); n > 0; n--) step();
    require(next_ == end_, "it has words after its end");

    const uint64_t windows = (longest_ + window_ - 1) / window_;
    program_.passes = std::max<uint64_t>(1, windows) + program_.depth - 1;
  }

 private:
  enum Use { kSending, kReceiving, kAccessing, kUses };

  double word() {
    require(next_ != end_, "it is cut short");
    return *next_++;
  }

  int64_t between(int64_t least, int64_t limit, const char* problem) {
    const double value = word();
    require(value >= least && value < limit && value == static_cast<int64_t>(value), problem);
    return static_cast<int64_t>(value);
  }

  uint64_t below(uint64_t limit, const char* problem) { return between(0, limit, problem); }
  uint64_t entries() { return below(kMostEntries, "a list is too long"); }
  uint64_t count() { return below(kMostElements + 1, "an offset or count is not a size"); }
  uint64_t bytes() { return count() * program_.elementBytes; }
  DataType type() {
    const int64_t named = between(kProgramType, kDataTypes, "a data type is unknown");
    if (named == kProgramType || named == program_.dtype) return program_.dtype;
    require((isConvertible(DataType(named)) || named == kInt8) && isConvertible(program_.dtype),
            "a type cannot be converted");
    mixes_ = true;
    return named == kInt8 ? kScaledInt8 : DataType(named);
  }
  int32_t peer(int32_t least = 0) {
    return between(least, program_.peers.size(), "a peer is unknown");
  }

  void step() {
    step_ = {static_cast<uint32_t>(program_.tasks.size()), static_cast<uint32_t>(entries())};
    for (uint32_t i = 0; i < step_.count; i++) program_.tasks.push_back(task());
    program_.steps.push_back(step_);
    program_.widestStep = std::max(program_.widestStep, step_.count);
  }

  Task task() {
    Task task;
    mixes_ = false;
    task.kind = static_cast<TaskKind>(below(uint64_t(TaskKind::kCount), "a task is unknown"));
    task.after.first = program_.predecessors.size();
    switch (task.kind) {
      case TaskKind::kSend:
        follow(task, task.peer = peer(), kSending);
        windowed(task);
        break;
      case TaskKind::kFold:
        windowed(task);
        fold(task);
        break;
      case TaskKind::kWrite:
      case TaskKind::kRead:
        follow(task, task.peer = peer(), kAccessing);
        access(task);
        break;
      case TaskKind::kFence:
        follow(task, task.peer = peer(), kAccessing);
        break;
      case TaskKind::kChannelNotifyRecord:
      case TaskKind::kChannelNotifyWait:
        task.peer = peer();
        if (task.kind == TaskKind::kChannelNotifyRecord) follow(task, task.peer, kAccessing);
        [[fallthrough]];
      default:
        task.index = below(kNotifies, "a notify is out of range");
    }
    return task;
  }

  void windowed(Task& task) {
    task.lag = below(kMostLag, "a lag is out of range");
    program_.depth = std::max(program_.depth, task.lag + 1);
    task.slices = {static_cast<uint32_t>(program_.slices.size()), static_cast<uint32_t>(entries())};
    for (uint32_t i = 0; i < task.slices.count; i++) longest_ = std::max(longest_, slice());
  }

  void fold(Task& task) {
    task.wire = type();
    task.divisor = word();
    require(task.divisor >= kLeastDivisor && task.divisor <= 1 / kLeastDivisor,
            "a divisor is out of range");
    task.operands = {static_cast<uint32_t>(program_.operands.size()),
                     static_cast<uint32_t>(entries())};
    require(task.operands.count > 0, "a fold has no operand");
    task.reduces = task.operands.count > 1 || task.divisor != 1;
    program_.reduces |= task.reduces;
    require(!task.reduces || program_.kernel, "its data type cannot be reduced");
    program_.mostOperands = std::max(program_.mostOperands, task.operands.count);
    for (uint32_t i = 0; i < task.operands.count; i++) {
      const Operand operand{peer(kLocal), static_cast<uint32_t>(program_.slices.size())};
      program_.operands.push_back(operand);
      if (operand.peer != kLocal) {
        follow(task, operand.peer, kReceiving);
        continue;
      }
      require(entries() == task.slices.count, kMiscut);
      for (uint32_t s = 0; s < task.slices.count; s++) {
        const uint64_t count = slice();
        const Slice& target = program_.slices[task.slices.first + s];
        require(sizeOf(count, target.dtype) == target.size, kMiscut);
      }
    }
    task.mixes = mixes_ && !receivesScaled(task);
  }

  /** A block of scaled int8 may arrive in parts, so it is received as bytes and no other way. */
  bool receivesScaled(const Task& task) const {
    const auto slices = program_.slices.begin() + task.slices.first, end = program_.slices.end();
    const auto scaled = std::count_if(slices, end, [](auto& s) { return s.dtype == kScaledInt8; });
    const bool isLocal =
        std::all_of(program_.operands.begin() + task.operands.first, program_.operands.end(),
                    [](const Operand& each) { return each.peer == kLocal; });
    if (isLocal || (scaled == 0 && task.wire != kScaledInt8)) return false;
    require(!task.reduces && task.wire == kScaledInt8 && scaled == end - slices,
            "a fold with int8 and a message only receives int8");
    return true;
  }

  /** The bytes of a slice. Blocks of scaled int8 start afresh in each window. */
  uint64_t sizeOf(uint64_t count, DataType dtype) const {
    if (dtype != kScaledInt8) return count * kElementBytes[dtype];
    return count / window_ * byteLengthOf(window_, dtype) + byteLengthOf(count % window_, dtype);
  }

  void access(Task& task) {
    task.reduces = below(2, "a flag is neither 0 nor 1");
    require(!task.reduces || program_.kernel, "its data type cannot be reduced");
    task.slices = {static_cast<uint32_t>(program_.slices.size()), 1};
    require(slice() <= window_, "an access is longer than the window");
    require(!mixes_, "only sends and folds can mix types");
    task.index = below(UINT32_MAX, "a memory key is out of range");
    task.remoteOffset = bytes();
  }

  /** Adds a slice to the program's table, and returns its count. */
  uint64_t slice() {
    Slice slice;
    slice.buffer = between(kScratch, kMostBuffers, "a buffer is out of range");
    slice.dtype = slice.buffer == kScratch ? type() : program_.dtype;
    slice.offset = count() * kElementBytes[slice.dtype];
    const uint64_t elements = count();
    slice.size = sizeOf(elements, slice.dtype);
    slice.windowBytes = byteLengthOf(window_, slice.dtype);
    if (slice.buffer == kScratch) {
      const uint64_t end = slice.offset + std::min(slice.size, slice.windowBytes);
      require(end <= program_.scratchBytes, "a slice lies outside the scratch");
    } else {
      auto& needed = program_.bufferBytes;
      needed.resize(std::max<size_t>(needed.size(), slice.buffer + 1));
      if (slice.size > 0) {
        needed[slice.buffer] = std::max(needed[slice.buffer], slice.offset + slice.size);
      }
    }
    program_.slices.push_back(slice);
    return elements;
  }

  /** Orders the task being read behind the step's last one with the same use of `peer`. */
  void follow(Task& task, int32_t peer, Use use) {
    const uint32_t self = program_.tasks.size() + 1;
    uint32_t& last = lastUse_[peer * kUses + use];
    require(last != self, "a fold names a peer twice");
    if (last > step_.first) {
      program_.predecessors.push_back(last - 1 - step_.first);
      task.after.count++;
    }
    last = self;
  }

  const double* next_;
  const double* const end_;
  Program& program_;
  Range step_;
  /** In elements. */
  uint64_t window_ = 0, longest_ = 0;
  /** The task being read has named another type than the program's. */
  bool mixes_ = false;
  /** One more than the position of a task. */
  std::vector<uint32_t> lastUse_;
};

}  // namespace

void decodeProgram(const double* words, size_t count, Program& into) {
  Decoder(words, count, into).decode();
}

Program stretchProgram(const Program& model, const double* ends, size_t count) {
  require(count > 0, "it has no runs");
  for (size_t i = 0; i < count; i++) {
    const bool ascends = ends[i] > (i > 0 ? ends[i - 1] : 0) && ends[i] <= kMostElements;
    require(ascends && ends[i] == uint64_t(ends[i]), "a run's end is not a size past the last");
  }
  const uint64_t period = ends[count - 1], mostPeriods = kMostElements / period;
  const unsigned widthShift = __builtin_ctz(model.elementBytes);
  const auto stretch = [&](uint64_t bytes) {
    const uint64_t index = bytes >> widthShift, periods = index / count, within = index % count;
    require(periods < mostPeriods, "an offset or count is not a size");
    return (periods * period + (within > 0 ? uint64_t(ends[within - 1]) : 0)) << widthShift;
  };

  // Stretching keeps the order of offsets, so every slice stays within its buffer.
  Program program = model;
  program.scratchBytes = stretch(model.scratchBytes);
  for (uint64_t& bytes : program.bufferBytes) bytes = stretch(bytes);
  for (Slice& slice : program.slices) {
    const uint64_t end = stretch(slice.offset + slice.size);
    slice.offset = stretch(slice.offset);
    slice.size = end - slice.offset;
    require(slice.dtype == model.dtype && slice.size <= slice.windowBytes && model.passes == 1,
            "a model has one type and one window");
  }
  for (const Task& task : program.tasks) {
    require(task.kind <= TaskKind::kFold && !task.mixes, "a model has only plain sends and folds");
    for (uint32_t i = 0; i < task.operands.count; i++) {
      const Operand& operand = program.operands[task.operands.first + i];
      for (uint32_t s = 0; operand.peer == kLocal && s < task.slices.count; s++) {
        require(program.slices[operand.firstSlice + s].size ==
                    program.slices[task.slices.first + s].size,
                kMiscut);
      }
    }
  }
  return program;
}

}  // namespace hcomm
