#include "waiting.h"

#include <sched.h>

#include <chrono>
#include <mutex>
#include <unordered_set>

namespace hcomm {
namespace {

constexpr uint64_t kRoundsPerClock = 32;
constexpr uint64_t kSpinMicros = 30;
constexpr uint64_t kAwakeMicros = 400;
/** A thread that keeps the core for longer is not just answering a message. */
constexpr uint64_t kAnswerMicros = 200;
constexpr uint64_t kOversubscribedYields = 64;
/** By then any store that raced with falling asleep has long arrived. */
constexpr unsigned kRecheckMillis = 4;

struct Sleepers {
  std::mutex mutex;
  std::unordered_set<Sleeper*> all;
};

// Never destroyed: other threads may still run while the process exits.
Sleepers& sleepers = *new Sleepers;

void spinOnce() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

/**
 * The scheduler may put two ranks on one core, as it does if another program keeps the other busy.
 * Spinning then only holds the peer up. So after a yield that let a thread run for a moment, this
 * many come without a spin. Finding that out costs as much as a yield.
 */
thread_local unsigned eagerYields = 0;
constexpr unsigned kEagerYields = 16;

void yieldAndLearn() {
  const bool checks = eagerYields <= 1;
  const uint64_t preemptions = checks ? sys::preemptions() : 0, began = nowMicros();
  sched_yield();
  if (nowMicros() - began >= kAnswerMicros) {
    eagerYields = 0;
  } else if (checks) {
    eagerYields = sys::preemptions() != preemptions ? kEagerYields : 0;
  } else {
    eagerYields--;
  }
}

}  // namespace

uint64_t nowMicros() {
  using namespace std::chrono;
  return duration_cast<microseconds>(steady_clock::now().time_since_epoch()).count();
}

bool Backoff::relax(bool oversubscribed) {
  const bool yields = oversubscribed || eagerYields > 0 || idleMicros_ > kSpinMicros;
  if (++rounds_ % kRoundsPerClock == 0 || yields) {
    const uint64_t now = nowMicros();
    if (since_ == 0) since_ = now;
    idleMicros_ = now - since_;
  }
  if (oversubscribed ? rounds_ > kOversubscribedYields : idleMicros_ > kAwakeMicros) return false;
  if (oversubscribed) {
    sched_yield();
  } else {
    yields ? yieldAndLearn() : spinOnce();
  }
  return true;
}

void Sleeper::ringAll() {
  std::lock_guard lock(sleepers.mutex);
  for (Sleeper* sleeper : sleepers.all) sleeper->ring();
}

Sleeper::Sleeper() {
  std::lock_guard lock(sleepers.mutex);
  sleepers.all.insert(this);
}

Sleeper::~Sleeper() {
  std::lock_guard lock(sleepers.mutex);
  sleepers.all.erase(this);
}

void Sleeper::ring() { bell_.ring(); }

void Sleeper::watch(Stream& stream, Direction direction) {
  watched_.push_back(&stream);
  polled_.push_back(stream.arm(direction));
}

void Sleeper::sleep(int milliseconds) {
  polled_.push_back({bell_.descriptor(), POLLIN, 0});
  const int firstMillis =
      watched_.empty() ? milliseconds : std::min<unsigned>(milliseconds, kRecheckMillis);
  const auto hasPendingEvent = [](const Stream* stream) { return stream->hasPendingEvent(); };
  if (poll(polled_.data(), polled_.size(), firstMillis) == 0 && firstMillis != milliseconds &&
      std::none_of(watched_.begin(), watched_.end(), hasPendingEvent)) {
    poll(polled_.data(), polled_.size(), milliseconds < 0 ? -1 : milliseconds - firstMillis);
  }
  if (polled_.back().revents) bell_.silence();
  unwatchAll();
}

void Sleeper::unwatchAll() {
  for (size_t i = 0; i < watched_.size(); i++) watched_[i]->disarm(polled_[i].revents);
  watched_.clear();
  polled_.clear();
}

}  // namespace hcomm
