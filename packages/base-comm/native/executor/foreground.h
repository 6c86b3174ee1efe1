#pragma once

#include <sched.h>

#include "thread.h"

namespace hcomm {

/** How long the calling thread stays with a launch, in microseconds. */
struct InlineBudget {
  uint64_t stalled, total;
};

/**
 * Peers that were punctual many times in a row have probably only paused to collect garbage.
 * Handing over would then make this rank the late one, in code that is too cold to be quick.
 */
inline InlineBudget budgetAfter(uint64_t punctualLaunches, InlineBudget usual) {
  constexpr uint64_t kLeastPunctual = 16;
  return punctualLaunches >= kLeastPunctual && usual.stalled > 0
             ? InlineBudget{usual.total, usual.total}
             : usual;
}

/** The AIV engine. On `kStalled` the launch has begun and someone else must go on with it. */
inline Outcome runInForeground(Thread& thread, const Launch& launch, InlineBudget budget,
                               Sleeper& sleeper) {
  constexpr unsigned kMovesPerClock = 4;
  Backoff backoff;
  uint64_t deadline = 0;
  // The clock starts at its first reading, which a short call never reaches.
  const auto microsLeft = [&] {
    const uint64_t now = nowMicros();
    if (deadline == 0) deadline = now + budget.total;
    return deadline > now ? deadline - now : 0;
  };

  if (thread.finishShort(launch, backoff, budget.stalled)) return Outcome::kDone;
  for (unsigned moves = 0;;) {
    Outcome outcome = thread.advance(launch);
    if (outcome == Outcome::kStalled) {
      if (backoff.idleMicros() >= budget.stalled) return outcome;
      if (backoff.relax(thread.group->oversubscribed)) continue;
      const uint64_t left =
          std::min(microsLeft(), budget.stalled - std::min(budget.stalled, backoff.idleMicros()));
      if (left == 0 || (left < 1000 && thread.group->oversubscribed)) return outcome;
      // Too short for a sleep.
      if (left < 1000) {
        sched_yield();
        continue;
      }
      thread.watch(launch, sleeper);
      outcome = thread.advance(launch);
      outcome == Outcome::kStalled ? sleeper.sleep(left / 1000) : sleeper.unwatchAll();
      if (outcome == Outcome::kStalled) continue;
    }
    if (outcome != Outcome::kMoved) return outcome;
    backoff.reset();
    if (++moves % kMovesPerClock == 0 && microsLeft() == 0) return Outcome::kStalled;
  }
}

}  // namespace hcomm
