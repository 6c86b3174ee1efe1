#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "thread.h"

namespace hcomm {

/** The AICPU_TS engine: one thread that advances every queued launch and serves every port. */
class Background {
 public:
  struct Completion {
    uint32_t thread;
    bool failed;
  };

  /** `notify` runs on the background thread when completions start to wait. */
  explicit Background(std::function<void()> notify);
  ~Background();

  void submit(QueuedLaunch launch);
  /** Runs `work` on the background thread, between two advances, and waits for it. */
  void call(const std::function<void()>& work);
  /** Waits at most this long for the first one. */
  std::vector<Completion> takeCompletions(int milliseconds);

  // For use inside `call`.
  void drop(Thread& thread);
  std::vector<std::shared_ptr<AccessPort>> ports;

 private:
  void post(std::function<void()> work);
  void run();
  void runPosted();
  bool advanceAll();
  bool advance(Thread& thread);
  void complete(Thread& thread, bool failed);

  const std::function<void()> notify_;
  Sleeper sleeper_;
  std::vector<std::shared_ptr<Thread>> busy_;
  bool stopping_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::function<void()>> posted_;
  std::atomic<bool> hasPosted_{false};
  std::vector<Completion> completions_;
  std::thread thread_;
};

}  // namespace hcomm
