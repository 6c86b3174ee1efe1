#include "copy-choice.h"

#include <cstdlib>

namespace hcomm {
namespace {

/** Below these, the system call and waiting for the reader cost more than a copy. */
constexpr size_t kLeastSingleBytes = 16 * 1024, kLeastSingleBytesInCrowd = 32 * 1024;
/** The writer waits for the reader after each slice. */
constexpr size_t kMostSlices = 8;
/** Each round of messages begins with a trial of the ring and one of the single copy. */
constexpr uint32_t kRound = 256, kTrial = 4;
/** The first messages of a trial find the caches as the other way has left them. */
constexpr uint32_t kUntimed = 2;
/** Whoever next writes to bytes that a peer has read must first take them from its cache. */
constexpr float kHandicap = 1.1f;

SingleCopy readSetting() {
  const char* const text = std::getenv("HCCL_SINGLE_COPY");
  if (text && strcasecmp(text, "never") == 0) return SingleCopy::kNever;
  return text && strcasecmp(text, "always") == 0 ? SingleCopy::kAlways : SingleCopy::kAuto;
}

}  // namespace

const SingleCopy singleCopy = readSetting();

// One slow piece was probably interrupted.
void Cost::note(float cost) {
  const float old = get();
  nanosPerByte_.store(old > 0 ? (old + std::min(cost, 2 * old)) / 2 : cost,
                      std::memory_order_relaxed);
}

size_t sizeClassOf(size_t messageBytes) {
  const size_t doublings = 63 - __builtin_clzll(messageBytes / kLeastLentBytes | 1);
  return std::min(doublings, kSizeClasses - 1);
}

Passage CopyChooser::choose(size_t messageBytes, Occasion occasion) {
  if (singleCopy != SingleCopy::kAuto) return {singleCopy == SingleCopy::kAlways ? 0 : SIZE_MAX};
  if (occasion == Occasion::kCrowded) return {kLeastSingleBytesInCrowd};
  if (occasion != Occasion::kBusy || messageBytes < kLeastSingleBytes) return {};

  const size_t sizeClass = sizeClassOf(messageBytes);
  const uint32_t turn = messages_[sizeClass]++ % kRound;
  Cost& writing = writing_[sizeClass];
  const auto leastIf = [&](bool single) {
    return single ? std::max(kLeastSingleBytes, messageBytes / kMostSlices) : SIZE_MAX;
  };
  if (turn < 2 * kTrial)
    return {leastIf(turn >= kTrial), turn % kTrial >= kUntimed ? &writing : nullptr};
  const float once = reading_.fromProcess[sizeClass].get();
  const float twice = writing.get() + reading_.fromRing[sizeClass].get();
  return {leastIf(once > 0 && kHandicap * once < twice)};
}

}  // namespace hcomm
