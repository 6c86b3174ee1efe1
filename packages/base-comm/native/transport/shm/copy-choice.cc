#include "copy-choice.h"

#include <cstdlib>

namespace hcomm {
namespace {

/** Below this, the system call and waiting for the reader cost more than a copy. */
constexpr size_t kLeastSingleBytes = 32 * 1024;
/** Where ranks share cores, that wait is a task switch. What fits a ring needs none. */
constexpr size_t kLeastSingleOversubscribedBytes = 256 * 1024 + 1;
/** The writer waits for the reader after each slice. */
constexpr size_t kMostSlices = 8;
/** Each round of messages begins with a trial of the ring and one of the single copy. */
constexpr uint32_t kRound = 256, kTrial = 4;
/** The first messages of a trial find the caches as the other way has left them. */
constexpr uint32_t kUntimed = 2;
/** Beside arrays that overflow the cache, the ring also slows other copies, which no clock sees. */
constexpr float kRingsSideCost = 1.3f;
constexpr float kWeightOfMessage = 0.7f;
SingleCopy readSetting() {
  const char* const text = std::getenv("HCCL_SINGLE_COPY");
  if (text && strcasecmp(text, "never") == 0) return SingleCopy::kNever;
  return text && strcasecmp(text, "always") == 0 ? SingleCopy::kAlways : SingleCopy::kAuto;
}

}  // namespace

const SingleCopy singleCopy = readSetting();

// One slow piece was probably interrupted.
void Cost::note(float cost, float share) {
  const float old = get();
  nanosPerByte_.store(
      old > 0 ? old + kWeightOfMessage * share * (std::min(cost, 2 * old) - old) : cost,
      std::memory_order_relaxed);
}

size_t sizeClassOf(size_t messageBytes) {
  const size_t doublings = 63 - __builtin_clzll(messageBytes / kLeastRendezvousBytes | 1);
  return std::min(doublings, kSizeClasses - 1);
}

CopyPlan CopyChooser::choose(size_t messageBytes, CopyHint hint) {
  if (singleCopy != SingleCopy::kAuto) return {singleCopy == SingleCopy::kAlways ? 0 : SIZE_MAX};
  if (hint == CopyHint::kOversubscribed) return {kLeastSingleOversubscribedBytes};
  const bool cached = hint == CopyHint::kBusyInCache;
  if ((!cached && hint != CopyHint::kBusy) || messageBytes < kLeastSingleBytes) return {};

  const size_t sizeClass = sizeClassOf(messageBytes);
  const uint32_t turn = messages_[sizeClass]++ % kRound;
  const auto leastIf = [&](bool single) {
    return single ? std::max(kLeastSingleBytes, messageBytes / kMostSlices) : SIZE_MAX;
  };
  if (turn < 2 * kTrial)
    return {leastIf(turn >= kTrial),
            turn % kTrial >= kUntimed ? &out_.intoRing[sizeClass] : nullptr};
  // Both directions count, so that both ends choose alike. One that mixed them would copy the most.
  float saved = 0;
  for (const CopyCosts* costs : {static_cast<const CopyCosts*>(&out_), &in_}) {
    const float once = costs->fromProcess[sizeClass].get();
    if (once == 0) continue;
    const float writing = costs->intoRing[sizeClass].get(),
                reading = costs->fromRing[sizeClass].get();
    // Whoever next writes to bytes in the reader's cache must take them back. No clock sees that,
    // so writing to the ring, which costs no more, is not counted either.
    saved += (cached ? reading : kRingsSideCost * (writing + reading)) - once;
  }
  return {leastIf(saved > 0)};
}

}  // namespace hcomm
