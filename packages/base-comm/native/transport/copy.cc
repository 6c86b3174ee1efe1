#include "copy.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <iterator>

#include "../kernels/kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace hcomm {
namespace {

#if defined(__x86_64__)
const bool hasOwnLoops = std::strcmp(vectorLevel(), "AVX2") == 0;

// memcpy runs backwards between arrays of one alignment, and streams only far larger sizes.
template <Stores Kind>
__attribute__((target("avx2"))) void copyLines(uint8_t* into, const uint8_t* from, size_t size) {
  constexpr size_t kAhead = 1024;
  const size_t head = -reinterpret_cast<uintptr_t>(into) & 63;
  std::memcpy(into, from, head);
  size_t at = head;
  for (; at + 64 <= size; at += 64) {
    const auto* source = reinterpret_cast<const __m256i*>(from + at);
    auto* target = reinterpret_cast<__m256i*>(into + at);
    // Beyond the end lie lines that the peer may be writing.
    if (at + kAhead < size) __builtin_prefetch(from + at + kAhead);
    const __m256i low = _mm256_loadu_si256(source), high = _mm256_loadu_si256(source + 1);
    Kind == kStreaming ? _mm256_stream_si256(target, low) : _mm256_store_si256(target, low);
    Kind == kStreaming ? _mm256_stream_si256(target + 1, high)
                       : _mm256_store_si256(target + 1, high);
  }
  std::memcpy(into + at, from + at, size - at);
  if (Kind == kStreaming) _mm_sfence();
}
#else
constexpr bool hasOwnLoops = false;

template <Stores>
void copyLines(uint8_t*, const uint8_t*, size_t) {}
#endif

const size_t cacheBytes = std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), 8L << 20);

}  // namespace

void copyLong(uint8_t* into, const uint8_t* from, size_t size, Stores stores) {
  if (!hasOwnLoops) return void(std::memcpy(into, from, size));
  stores == kStreaming ? copyLines<kStreaming>(into, from, size)
                       : copyLines<kCached>(into, from, size);
}

Stores storesFor(size_t arrayBytes) { return arrayBytes >= cacheBytes / 2 ? kStreaming : kCached; }

void StoreChooser::copy(uint8_t* into, const uint8_t* from, size_t size) {
  using Clock = std::chrono::steady_clock;
  constexpr size_t kLeastStreamed = 4096;
  if (size < kLeastStreamed || !hasOwnLoops) return hcomm::copy(into, from, size);
  const size_t doublings = 63 - __builtin_clzll(size / kLeastStreamed);
  auto& [costs, last] = bySize_[std::min(doublings, std::size(bySize_) - 1)];
  const Stores stores = costs[kStreaming] < costs[kCached] ? kStreaming : kCached;

  const auto start = Clock::now();
  copyLong(into, from, size, stores);
  const float cost = std::chrono::duration<float, std::nano>(Clock::now() - start).count() / size;

  // One slow copy was probably interrupted. The kind not in use looks better as its figure ages.
  const float most = costs[stores] * (stores == last ? 1.2f : 3);
  costs[stores] = most > 0 ? std::min(cost, most) : cost;
  costs[1 - stores] *= 0.995f;
  last = stores;
}

}  // namespace hcomm
