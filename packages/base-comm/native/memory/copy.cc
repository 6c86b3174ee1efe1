#include "copy.h"

#include <algorithm>
#include <iterator>

#include "../kernels/kernels.h"
#include "../system/cpu.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace hcomm {
namespace {

#if defined(__x86_64__)
// memcpy runs backwards between arrays of one alignment, and streams only far larger sizes.
template <Stores Kind>
__attribute__((target("avx2"))) void copyLines(uint8_t* into, const uint8_t* from, size_t size) {
  // Two runs keep more loads in flight. Streaming stores are much slower in more than one.
  constexpr size_t kRuns = Kind == kCached ? 2 : 1;
  const size_t head = -reinterpret_cast<uintptr_t>(into) & 63;
  const size_t run = (size - head) / kRuns & ~size_t{63}, end = head + kRuns * run;
  std::memcpy(into, from, head);
  for (size_t at = head; at < head + run; at += 64) {
    // A load waits for an earlier store at the same place in another page, so the loads go first.
    __m256i halves[2 * kRuns];
#pragma GCC unroll 4
    for (size_t i = 0; i < 2 * kRuns; i++) {
      halves[i] =
          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from + at + i / 2 * run) + i % 2);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < 2 * kRuns; i++) {
      auto* const target = reinterpret_cast<__m256i*>(into + at + i / 2 * run) + i % 2;
      Kind == kStreaming ? _mm256_stream_si256(target, halves[i])
                         : _mm256_store_si256(target, halves[i]);
    }
  }
  std::memcpy(into + end, from + end, size - end);
  if (Kind == kStreaming) _mm_sfence();
}

/** Each store fills a line, so several runs can be under way, each with its own prefetcher. */
__attribute__((target("avx512f"))) void streamInRuns(uint8_t* into, const uint8_t* from,
                                                     size_t size) {
  constexpr size_t kRuns = 4;
  const size_t head = -reinterpret_cast<uintptr_t>(into) & 63;
  const size_t run = (size - head) / kRuns & ~size_t{63}, end = head + kRuns * run;
  std::memcpy(into, from, head);
  for (size_t at = head; at < head + run; at += 64) {
    __m512i lines[kRuns];
#pragma GCC unroll 4
    for (size_t i = 0; i < kRuns; i++) lines[i] = _mm512_loadu_si512(from + at + i * run);
#pragma GCC unroll 4
    for (size_t i = 0; i < kRuns; i++) {
      _mm512_stream_si512(reinterpret_cast<__m512i*>(into + at + i * run), lines[i]);
    }
  }
  std::memcpy(into + end, from + end, size - end);
  _mm_sfence();
}

/** Ice Lake and later. Earlier ones slow their clock for AVX-512. */
bool isRecentIntel() { return sys::thisCpu().intel && sys::thisCpu().avx512vbmi2; }
#else
bool isRecentIntel() { return false; }
void streamInRuns(uint8_t*, const uint8_t*, size_t) {}
template <Stores>
void copyLines(uint8_t*, const uint8_t*, size_t) {}
#endif

}  // namespace

const bool canStream = std::strncmp(vectorLevel(), "AVX", 3) == 0;
static const bool recentIntel = canStream && isRecentIntel();

void copyFromArray(uint8_t* into, const uint8_t* from, size_t size, Stores stores) {
  const bool inRuns = stores == kStreaming && recentIntel && size >= kLeastStreamedBytes;
  inRuns ? streamInRuns(into, from, size) : copy(into, from, size, stores);
}

void copyLong(uint8_t* into, const uint8_t* from, size_t size, Stores stores) {
  // There memcpy is `rep movsb`, which writes whole lines without reading them first.
  if (!canStream || (recentIntel && stores == kCached)) return void(std::memcpy(into, from, size));
  stores == kStreaming ? copyLines<kStreaming>(into, from, size)
                       : copyLines<kCached>(into, from, size);
}

StoreChooser::Costs& StoreChooser::costsOf(size_t size) {
  const size_t doublings = 63 - __builtin_clzll(size / kLeastStreamedBytes);
  return bySize_[std::min(doublings, std::size(bySize_) - 1)];
}

// One slow fill was probably interrupted. The kind not in use looks better as its figure ages.
void StoreChooser::Costs::note(Stores stores, float cost) {
  const float most = nanosPerByte[stores] * (stores == last ? 1.2f : 3);
  nanosPerByte[stores] = most > 0 ? std::min(cost, most) : cost;
  nanosPerByte[1 - stores] *= 0.997f;
  last = stores;
}

}  // namespace hcomm
