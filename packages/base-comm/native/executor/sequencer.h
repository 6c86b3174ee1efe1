#pragma once

#include <string>

#include "../memory/memory.h"
#include "program.h"

namespace hcomm {

constexpr const char* kOutsideMemory = "an address lies outside its array";

/**
 * Runs microcode: it computes in registers, and queues tasks in the words of a Program. The same
 * decoder checks those words as any other program's, and the same Thread runs them.
 */
class Sequencer {
 public:
  enum Stop { kEnded, kRun, kPaused };

  /** Reads what `encodeMicrocode` wrote. Throws `std::invalid_argument` on anything else. */
  Sequencer(const double* words, size_t count, std::vector<std::string> traps);

  void restart();
  /** Does a bounded amount of work. Throws `std::invalid_argument` on a fault. */
  Stop resume(const std::vector<Memory>& buffers);

  /** After `kRun`, the steps to run. Before the first, a program without any. */
  const Program& program() const { return program_; }
  /** Throws if a task of those steps writes what another uses. They must fit `buffers`. */
  void checkOverlap(const std::vector<Memory>& buffers);
  /** Whether the records that its peers have left over are dropped when it ends. */
  bool dropsEvents() const { return dropsEvents_; }
  /** The instruction that was executed last. */
  size_t position() const { return next_ - 1; }

 private:
  enum Op {
    kAdd,
    kSub,
    kMul,
    kDiv,
    kMod,
    kMin,
    kMax,
    kLess,
    kEqual,
    kLoad,
    kStore,
    kJump,
    kTrap,
    kTask,
    kStep,
    kRunSteps,
    kOps
  };
  enum NumberType { kInt32, kUint32, kInt64, kFloat64, kNumberTypes };

  struct Instruction {
    Op op;
    /** In `words_`. */
    Range operands;
  };

  /** Bytes that a task reads or writes. Those of scratch are offsets, and the others addresses. */
  struct Extent {
    bool inScratch;
    uintptr_t start, end;
    const Task* task;
    bool written;
  };

  double valueOf(double word) const { return word < -1 ? registers_[size_t(-2 - word)] : word; }
  static double compute(Op op, double a, double b);
  void assign(double word, double value);
  template <typename T>
  void access(Op op, const double* operands, const std::vector<Memory>& buffers);
  void emptyQueue();
  void decodeQueue(double window, double scratchCount);

  const std::vector<double> words_;
  const std::vector<std::string> traps_;
  std::vector<Instruction> code_;
  std::vector<double> registers_;
  size_t next_ = 0;

  /** The words of a program that has one empty step. The queue starts as these. */
  Range header_;
  std::vector<double> queue_, decoded_;
  /** Where the queue counts the tasks of its last step. */
  size_t openStep_ = 0;
  Program program_;
  /** Its author vouches that no tasks overlap. */
  bool disjoint_ = false;
  bool dropsEvents_ = false;
  std::vector<Extent> extents_;
};

}  // namespace hcomm
