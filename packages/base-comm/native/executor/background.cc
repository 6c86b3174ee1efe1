#include "background.h"

#include <pthread.h>
#include <signal.h>

namespace hcomm {

Background::Background(std::function<void()> notify)
    : notify_(std::move(notify)), thread_([this] { run(); }) {}

Background::~Background() {
  post([this] {
    // Queued launches and their Threads hold each other.
    while (!busy_.empty()) drop(*busy_.back());
    stopping_ = true;
  });
  thread_.join();
}

void Background::submit(QueuedLaunch launch) {
  post([this, launch = std::move(launch)]() mutable {
    const std::shared_ptr<Thread> thread = launch.executable->thread;
    if (thread->queue.empty()) busy_.push_back(thread);
    thread->queue.push_back(std::move(launch));
  });
}

void Background::call(const std::function<void()>& work) {
  bool done = false;
  post([&] {
    work();
    std::lock_guard lock(mutex_);
    done = true;
    changed_.notify_all();
  });
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return done; });
}

std::vector<Background::Completion> Background::takeCompletions(int milliseconds) {
  std::unique_lock lock(mutex_);
  if (milliseconds > 0) {
    changed_.wait_for(lock, std::chrono::milliseconds(milliseconds),
                      [&] { return !completions_.empty(); });
  }
  return std::exchange(completions_, {});
}

void Background::drop(Thread& thread) {
  if (thread.queue.empty()) return;
  thread.cancel(thread.queue.front());
  thread.queue.clear();
  busy_.erase(std::find_if(busy_.begin(), busy_.end(),
                           [&](const auto& each) { return each.get() == &thread; }));
}

void Background::post(std::function<void()> work) {
  {
    std::lock_guard lock(mutex_);
    posted_.push_back(std::move(work));
  }
  if (!hasPosted_.exchange(true)) sleeper_.ring();
}

void Background::run() {
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  sys::nameThisThread("hcomm-aicpu");
  Trace::inBackground = true;

  Backoff backoff;
  for (;;) {
    if (hasPosted_.load(std::memory_order_relaxed)) {
      runPosted();
      if (stopping_) return;
      backoff.reset();
    }
    bool moved = advanceAll();
    if (!moved && (busy_.empty() || !backoff.relax(busy_[0]->group->oversubscribed))) {
      for (const auto& port : ports) port->watch(sleeper_);
      for (const auto& thread : busy_) thread->watch(thread->queue.front(), sleeper_);
      moved = advanceAll();
      moved ? sleeper_.unwatchAll() : sleeper_.sleep(-1);
    }
    if (moved) backoff.reset();
  }
}

void Background::runPosted() {
  hasPosted_.store(false);
  std::unique_lock lock(mutex_);
  const auto posted = std::exchange(posted_, {});
  lock.unlock();
  for (const auto& work : posted) work();
}

bool Background::advanceAll() {
  bool moved = false;
  for (const auto& port : ports) moved |= port->serve();
  for (size_t i = 0; i < busy_.size();) {
    moved |= advance(*busy_[i]);
    if (busy_[i]->queue.empty()) {
      busy_.erase(busy_.begin() + i);
    } else {
      i++;
    }
  }
  return moved;
}

bool Background::advance(Thread& thread) {
  QueuedLaunch& launch = thread.queue.front();
  if (!std::exchange(launch.begun, true)) thread.begin(launch);
  const Outcome outcome = thread.advance(launch);
  if (outcome == Outcome::kDone || outcome == Outcome::kFailed) {
    // Once the caller hears of it, the Thread and its streams are the caller's again.
    sleeper_.unwatchAll();
    thread.queue.pop_front();
    complete(thread, outcome == Outcome::kFailed);
  }
  return outcome != Outcome::kStalled;
}

void Background::complete(Thread& thread, bool failed) {
  std::unique_lock lock(mutex_);
  completions_.push_back({thread.id, failed});
  const bool first = completions_.size() == 1;
  lock.unlock();
  changed_.notify_all();
  if (first) notify_();
}

}  // namespace hcomm
