#pragma once

#include <deque>

#include "access-port.h"
#include "cache-policy.h"
#include "call-log.h"
#include "sequencer.h"
#include "short-program.h"
#include "trace.h"

namespace hcomm {

class Thread;

/** What the Threads of one engine share. */
struct Group {
  /** One word that any thread may set to stop all work. */
  Memory abortFlag;
  bool oversubscribed;
  uint64_t notifies[kNotifies] = {};
};

/** A program bound to a Thread and, for each of its peers, to a channel. */
struct Executable {
  Program program;
  /** For microcode. It makes the programs to run, and `program` only names the peers. */
  std::unique_ptr<Sequencer> sequencer;
  std::shared_ptr<Thread> thread;
  std::vector<std::shared_ptr<NamedStream>> streams;
  std::vector<std::shared_ptr<AccessPort>> ports;
  /** In a sequence: the arrays that stand for a launch's own, and the stages after the first. */
  std::vector<Memory> fixedBuffers;
  std::vector<std::shared_ptr<const Executable>> followers;
  /** It is a lone program that suits a `ShortProgram`, which a launch makes once it can. */
  bool isShort = false;
  mutable std::unique_ptr<ShortProgram> flattened;

  /** Throws `std::invalid_argument` if a task lacks the stream or port that it needs. */
  void checkBinding(const Program& bound) const;
};

struct Launch {
  const Executable* executable = nullptr;
  uint32_t call = 0, check = 0;
  std::vector<Memory> buffers;
};

struct QueuedLaunch : Launch {
  std::shared_ptr<const Executable> keep;
  bool begun = false;
};

struct Fault {
  enum Kind { kNone, kAborted, kClosed, kMismatch, kRefused, kShortBuffer, kNoMemory, kMicrocode };
  Kind kind = kNone;
  int32_t peer = -1;
  Envelope expected{}, received{};
  /** What went wrong in microcode. */
  std::string problem;
};

enum class Outcome { kDone, kStalled, kFailed, kMoved };

/**
 * Runs launches one after another. It is resumable: `advance` returns when it would wait, and any
 * thread may call it next. A fault is final.
 */
class Thread {
 public:
  Thread(std::shared_ptr<Group> group, Memory progress)
      : group(std::move(group)),
        abortFlag_(reinterpret_cast<int32_t*>(this->group->abortFlag.data)),
        progress_(std::move(progress)) {}

  void begin(const Launch& launch);
  /** Instead of `begin`. True if the launch is done; otherwise it has begun. */
  bool finishShort(const Launch& launch, Backoff& backoff, uint64_t mostIdleMicros);
  /** Does a bounded amount of work. */
  Outcome advance(const Launch& launch);
  /** After a stall: watches what the launch waits for, and publishes that. */
  void watch(const Launch& launch, Sleeper& sleeper);
  /** Gives up a launch that has begun. */
  void cancel(const Launch& launch);

  /** Makes a launch read a private copy of one buffer. False if there is no room for it. */
  bool copyBuffer(QueuedLaunch& launch, uint32_t buffer);
  /** For a launch that goes on with a copy of `array`, and no longer holds the original. */
  void cancelPrivateRendezvous(const Memory& array);

  bool aborted() const { return __atomic_load_n(abortFlag_, __ATOMIC_RELAXED); }
  const Fault& fault() const { return fault_; }

  const std::shared_ptr<Group> group;
  std::unique_ptr<Trace> trace;
  std::optional<CallLog> log;
  /** How many launches from tables in a row have ended on the calling thread. */
  uint64_t punctualLaunches = 0;
  /** These two belong to the background thread. */
  std::deque<QueuedLaunch> queue;
  uint32_t id = 0;

 private:
  /** How far a task has come in the current pass. */
  struct Cursor {
    enum State : uint8_t { kFresh, kActive, kDone };
    State state = kFresh;
    Direction blockedDirection = kIncoming;
    int32_t blockedPeer = kLocal;
    /** For a send, the bytes of envelope and padding written; for a fold, the operands opened. */
    uint32_t opened = 0;
    /** For a send, all its padding; for a fold, what is left of the last opened message's. */
    uint32_t padding = 0;
    uint32_t slice = 0;
    uint64_t window = 0, offset = 0, total = 0, left = 0;
    /** Set while the peer reads a send's source in place. */
    Rendezvous* posted = nullptr;
    Stream* waitsOn = nullptr;
  };

  struct Span {
    uint8_t* data;
    size_t size;
  };

  bool flatten(const Executable& executable);
  void beginAt(const Launch& launch, ShortProgram::Position position);
  bool reserveScratch(const Program& program);
  void resume(const Launch& launch);
  void enterStage(const Executable& stage);
  bool fitsBuffers(const Program& program) const;
  void enterProgram(const Program& program);
  Sequencer::Stop sequence();
  void enterStep();
  bool advanceStep();
  bool activate(const Task& task, Cursor& cursor);
  void send(const Task& task, Cursor& cursor);
  void reduce(const Task& task, Cursor& cursor);
  Bytes peek(Cursor& cursor, int32_t peer, size_t least, size_t wanted);
  bool openMessages(const Task& task, Cursor& cursor);
  bool skipPadding(Cursor& cursor, int32_t peer);
  size_t reducePiece(const Task& task, Cursor& cursor, Span target);
  size_t reduceMixedPiece(const Task& task, Cursor& cursor, Span target);
  uint64_t messageBytes(const Task& task, const Cursor& cursor) const;
  void consumeMessages(const Task& task, size_t size);
  bool sendInPlace(const Task& task, Cursor& cursor, Stream& stream, Bytes head);
  void cancelRendezvous();
  void signalOrAccess(const Task& task, Cursor& cursor);

  Workload workload() const { return {*program_, *buffers_, step_, group->oversubscribed}; }
  size_t sizeOf(const Slice& slice, uint64_t window) const;
  Span spanOf(uint32_t slice, uint64_t window, uint64_t offset) const;
  void skip(const Task& task, Cursor& cursor, size_t size);
  Stream* streamOf(int32_t peer) const { return stage_->streams[peer]->get(); }
  void block(Cursor& cursor, int32_t peer, Stream* stream, Direction direction);
  void touch(Stream* stream, size_t bytes);
  void fail(Fault::Kind kind, int32_t peer = kLocal);
  void publish(int32_t peer);
  Trace::Position position() const { return {launch_->call, step_, pass_}; }
  void traceDone(const Task& task);
  void traceOutcome(Outcome outcome);

  const int32_t* const abortFlag_;
  /** Two words: the peer waited for (or -1), and the step. */
  const Memory progress_;
  Fault fault_;
  const Launch* launch_ = nullptr;
  const Executable* stage_ = nullptr;
  const Program* program_ = nullptr;
  const std::vector<Memory>* buffers_ = nullptr;
  uint32_t followersEntered_ = 0;
  uint64_t pass_ = 0;
  uint32_t step_ = 0;
  std::vector<Cursor> cursors_;
  std::vector<const uint8_t*> operands_;
  std::vector<DataType> types_;
  std::unique_ptr<uint8_t[]> scratch_;
  size_t scratchSize_ = 0;
  CachePolicy cache_;
  /** Of the current `advance`. */
  std::vector<Stream*> touched_;
  size_t work_ = 0;
};

}  // namespace hcomm
