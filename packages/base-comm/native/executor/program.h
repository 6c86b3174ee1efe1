#pragma once

#include <stdexcept>
#include <vector>

#include "../kernels/kernels.h"

namespace hcomm {

constexpr int32_t kScratch = -1;
constexpr int32_t kLocal = -1;
constexpr uint32_t kNotifies = 64;

/** Offset and sizes are in bytes. */
struct Slice {
  int32_t buffer;
  DataType dtype;
  uint64_t offset, size, windowBytes;
};

/** A run of entries in one of the program's tables. */
struct Range {
  uint32_t first = 0, count = 0;
};

struct Operand {
  /** A position in `Program::peers`, or `kLocal`. */
  int32_t peer;
  /** A local operand has as many slices as the target, from this one on. */
  uint32_t firstSlice;
};

enum class TaskKind : uint8_t {
  kSend,
  kFold,
  kWrite,
  kRead,
  kFence,
  kChannelNotifyRecord,
  kChannelNotifyWait,
  kThreadNotifyRecord,
  kThreadNotifyWait,
  kCount
};

struct Task {
  TaskKind kind = TaskKind::kSend;
  bool reduces = false;
  /** A fold with a slice or with messages of another type than the program's. */
  bool mixes = false;
  /** The type of a fold's messages. */
  DataType wire = kInt8;
  int32_t peer = kLocal;
  uint32_t lag = 0;
  /** The notify, or the key of the remote memory. */
  uint32_t index = 0;
  uint64_t remoteOffset = 0;
  double divisor = 1;
  /** The source of a send, the target of a fold, the local side of an access. */
  Range slices;
  Range operands;
  /** Earlier tasks of the step that use the same stream in the same direction. */
  Range after;
};

/** plugin-api's Program in flat tables. A decoded program cannot leave its buffers. */
struct Program {
  DataType dtype;
  ReduceOp op;
  Kernel kernel;
  MixedKernel mixedKernel;
  uint32_t elementBytes;
  uint64_t scratchBytes;
  uint64_t passes = 1;
  uint32_t depth = 1, widestStep = 0, mostOperands = 0;
  /** Whether any fold does. */
  bool reduces = false;

  /** The caller's number for each peer. */
  std::vector<int32_t> peers;
  /** The least size of each buffer. */
  std::vector<uint64_t> bufferBytes;
  std::vector<Range> steps;
  std::vector<Task> tasks;
  std::vector<Slice> slices;
  std::vector<Operand> operands;
  /** Positions within a step. */
  std::vector<uint32_t> predecessors;
};

inline void require(bool holds, const char* problem) {
  if (!holds) throw std::invalid_argument(problem);
}

/**
 * Reads what `encodeProgram` wrote, and reuses the memory of `into`. Throws
 * `std::invalid_argument` on anything else.
 */
void decodeProgram(const double* words, size_t count, Program& into);

/** As plugin-api's `stretchProgram`. Throws `std::invalid_argument` if that gives no valid program.
 */
Program stretchProgram(const Program& model, const double* ends, size_t count);

}  // namespace hcomm
