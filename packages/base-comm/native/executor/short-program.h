// A program of a few short messages, whose time is all bookkeeping. It is flattened once its
// streams are connected, and then moves whole messages without cursors.
#pragma once

#include "../transport/named-stream.h"
#include "program.h"
#include "waiting.h"

namespace hcomm {

class ShortProgram {
 public:
  /** What a launch gives it. */
  struct Setting {
    uint32_t call, check;
    /** The scratch, the input and the output. */
    uint8_t* bases[3];
    bool oversubscribed;
  };

  /** Where it has stopped: the step, and a bit for each of that step's tasks that is done. */
  struct Position {
    uint32_t step;
    uint64_t tasksDone;
  };

  static bool suits(const Program& program);
  /** Null unless every stream is connected and has the fast path. */
  static std::unique_ptr<ShortProgram> of(const Program& program,
                                          const std::vector<std::shared_ptr<NamedStream>>& streams);

  /** False if it has stopped `at`, because a stream needs the slow path or it has waited too long.
   */
  bool run(const Setting& setting, Backoff& backoff, uint64_t mostIdleMicros, Position& at) const;

 private:
  static constexpr uint32_t kMostTasks = 63;

  /** A peer's message, or else bytes of this rank. */
  struct Place {
    ShortMessages* path;
    uint64_t offset;
    uint32_t base;
  };

  struct Move {
    enum Kind : uint8_t { kSend, kCopy, kReceive, kReduce };
    Kind kind;
    /** Its task's position in the step. */
    uint8_t task;
    uint32_t size;
    /** This rank's bytes, with the peer of a send or a receive. */
    Place own;
    /** The source of a copy, or the operands of a reduction. */
    Range sources;
    double divisor;
  };

  Attempt attempt(const Move& move, const Setting& setting) const;
  Attempt reduce(const Move& move, uint8_t* target, const Setting& setting) const;

  Kernel kernel_;
  std::vector<Range> steps_;
  std::vector<Move> moves_;
  std::vector<Place> sources_;
};

}  // namespace hcomm
