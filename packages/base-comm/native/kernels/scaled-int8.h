// Scaled int8, as plugin-api's FoldTask defines it. A scale is a power of two, so rounding twice
// changes nothing. Included by reduce.cc alone, inside the namespace of its instruction set.
#pragma once

constexpr int32_t kInfinityBits = 0x7f800000, kNanBits = 0x7fc00000;
constexpr int32_t kInfinityCode = 127, kNanCode = -128;

template <typename To, typename From>
inline To bitCast(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

// These two choose by masks, which the compiler vectorises.
[[gnu::always_inline]] inline void quantizeBlock(uint8_t* __restrict block,
                                                 const float* __restrict values, size_t count) {
  int32_t largest = 0;
  for (size_t i = 0; i < count; i++) {
    const int32_t magnitude = bitCast<int32_t>(values[i]) & INT32_MAX;
    const int32_t finite = magnitude & -(magnitude < kInfinityBits);
    largest = finite > largest ? finite : largest;
  }
  // A significand above 126 / 64 carries into the exponent.
  const int32_t least = ((largest + 0x3ffff) >> 23) - 6, scale = least < 1 ? 1 : least;
  const float inverse = bitCast<float>((254 - scale) << 23);
  block[0] = scale;
  for (size_t i = 0; i < count; i++) {
    const int32_t bits = bitCast<int32_t>(values[i]), magnitude = bits & INT32_MAX;
    // The sum has the rounded product in its low bits.
    const int32_t rounded = bitCast<int32_t>(values[i] * inverse + 0x1.8p23f);
    const int32_t infinity = bits < 0 ? -kInfinityCode : kInfinityCode;
    const int32_t special = magnitude > kInfinityBits ? kNanCode : infinity;
    const int32_t isFinite = -(magnitude < kInfinityBits);
    block[1 + i] = (rounded & isFinite) | (special & ~isFinite);
  }
}

[[gnu::always_inline]] inline void dequantizeBlock(float* __restrict values,
                                                   const uint8_t* __restrict block, size_t count) {
  const float scale = bitCast<float>(int32_t{block[0]} << 23);
  for (size_t i = 0; i < count; i++) {
    const int32_t code = int8_t(block[1 + i]);
    const int32_t special = code == kNanCode ? kNanBits : kInfinityBits | (code & INT32_MIN);
    const int32_t isFinite = -((code < 0 ? -code : code) < kInfinityCode);
    values[i] = bitCast<float>((bitCast<int32_t>(code * scale) & isFinite) | (special & ~isFinite));
  }
}

/** Calls `convert` with each block's first element, first byte and length. */
template <typename Convert>
[[gnu::always_inline]] inline void forBlocks(size_t count, Convert convert) {
  size_t at = 0, byte = 0;
  for (; at + kScaledElements <= count; at += kScaledElements, byte += kScaledElements + 1) {
    convert(at, byte, kScaledElements);
  }
  if (at < count) convert(at, byte, count - at);
}

/** Lets a kernel of floats take scaled int8 too, through tiles of fp32 that stay in the cache. */
template <MixedKernel OnFloats>
void withScaledInt8(uint8_t* target, DataType targetType, const uint8_t* const* operands,
                    const DataType* types, size_t operandCount, size_t count, float divisor) {
  bool scaled = targetType == kScaledInt8;
  for (size_t i = 0; i < operandCount; i++) scaled |= types[i] == kScaledInt8;
  if (!scaled) return OnFloats(target, targetType, operands, types, operandCount, count, divisor);

  constexpr size_t kTile = 32 * kScaledElements;
  float total[kTile], widened[kTile];
  for (size_t first = 0; first < count; first += kTile) {
    const size_t length = count - first < kTile ? count - first : kTile;
    const auto tileOf = [&](auto* bytes, DataType type) {
      return bytes + (type == kScaledInt8 ? first + first / kScaledElements
                                          : first * kElementBytes[type]);
    };
    uint8_t* const into = tileOf(target, targetType);
    for (size_t i = 0; i < operandCount; i++) {
      const uint8_t* const from = tileOf(operands[i], types[i]);
      const uint8_t* pair[] = {(uint8_t*)total, from};
      DataType pairTypes[] = {kFp32, types[i]};
      if (types[i] == kScaledInt8) {
        forBlocks(length, [&](size_t at, size_t byte, size_t n) {
          dequantizeBlock(widened + at, from + byte, n);
        });
        pair[1] = (uint8_t*)widened;
        pairTypes[1] = kFp32;
      }
      const bool isLast = i + 1 == operandCount, stores = isLast && targetType != kScaledInt8;
      const size_t skipped = i == 0;
      OnFloats(stores ? into : (uint8_t*)total, stores ? targetType : kFp32, pair + skipped,
               pairTypes + skipped, 2 - skipped, length, isLast ? divisor : 1);
    }
    if (targetType != kScaledInt8) continue;
    forBlocks(length,
              [&](size_t at, size_t byte, size_t n) { quantizeBlock(into + byte, total + at, n); });
  }
}
