// The reduce kernels, in portable vector code. The build names the instruction set in VECTOR_SET.
// No library function may be instantiated here: the linker could hand its AVX2 copy to everyone.
#include <type_traits>

#include "kernels.h"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace hcomm::VECTOR_SET {
namespace {

#include "formats.h"
#include "scaled-int8.h"

constexpr size_t kLineBytes = 64, kAheadBytes = 512;
/** Vectors in flight in a reduction of many operands, where each step needs the last result. */
constexpr size_t kChains = 4;

template <typename Format>
constexpr bool kIsHalf = std::is_same_v<Format, Fp16> || std::is_same_v<Format, Bf16>;
template <typename Format>
constexpr bool kIsFloat = std::is_floating_point_v<typename Format::Scalar>;

template <typename Format, ReduceOp Op, typename Vector>
inline Vector combine(Vector a, Vector b) {
  if constexpr (Op == kSum) {
    return a + b;
  } else if constexpr (Op == kProd) {
    return a * b;
  } else if constexpr (Op == kAnd) {
    return a & b;
  } else if constexpr (Op == kOr) {
    return a | b;
  } else if constexpr (Op == kXor) {
    return a ^ b;
  } else {
    const Vector first = (Op == kMin ? a < b : a > b) ? a : b;
    if constexpr (kIsFloat<Format>) {
      // As in Math.min and Math.max: -0 is below +0, and NaN wins. The two picks differ only
      // there, and all bits set is a NaN.
      using Bits = decltype(a < b);
      const Bits one = (Bits)first, other = (Bits)((Op == kMin ? b < a : b > a) ? b : a);
      return (Vector)((Op == kMin ? one | other : one & other) | (a != a) | (b != b));
    } else {
      return first;
    }
  }
}

template <typename Format, ReduceOp Op>
inline FloatPair combine(FloatPair a, FloatPair b) {
  return {combine<Format, Op>(a.first, b.first), combine<Format, Op>(a.second, b.second)};
}

template <bool Divides, typename Vector, typename Scalar>
inline Vector finish(Vector value, Scalar divisor) {
  if (Divides) value /= divisor;
  // Processors and engines differ in which NaN they produce, and all ranks need the same bits.
  constexpr Scalar nan = __builtin_nan("");
  return value == value ? value : Vector{} + nan;
}

template <bool Divides>
inline FloatPair finish(FloatPair value, float divisor) {
  return {finish<Divides>(value.first, divisor), finish<Divides>(value.second, divisor)};
}

#if defined(__AVX2__)
inline bool canStreamTo(const uint8_t* target) { return uintptr_t(target) % 16 == 0; }
inline void endStreaming() { _mm_sfence(); }
// In pieces of 16 bytes, since an array from malloc is aligned no better.
template <typename Stored>
inline void stream(uint8_t* target, Stored stored) {
  const auto pairs = (typename VectorOf<long long, sizeof stored>::Type)stored;
#pragma GCC unroll 4
  for (size_t i = 0; i < sizeof stored / sizeof(__m128i); i++) {
    _mm_stream_si128((__m128i*)target + i, __m128i{pairs[2 * i], pairs[2 * i + 1]});
  }
}
#else
inline bool canStreamTo(const uint8_t*) { return false; }
inline void endStreaming() {}
template <typename Stored>
inline void stream(uint8_t*, Stored) {}
#endif

/** Reduces `Count` vectors from `at` on. Each has `size` bytes, fewer in a tail. */
template <typename Format, ReduceOp Op, bool Divides, size_t Count>
[[gnu::always_inline]] inline void reduceVectors(uint8_t* target, const uint8_t* const* operands,
                                                 size_t operandCount, size_t at, size_t size,
                                                 typename Format::Scalar divisor,
                                                 bool streams = false) {
  const auto load = [&](size_t operand, size_t vector) {
    typename Format::Stored stored{};
    __builtin_memcpy(&stored, operands[operand] + at + vector * size, size);
    return Format::widen(stored);
  };
  typename Format::Vector values[Count];
#pragma GCC unroll 8
  for (size_t v = 0; v < Count; v++) values[v] = load(0, v);
  for (size_t i = 1; i < operandCount; i++) {
#pragma GCC unroll 8
    for (size_t v = 0; v < Count; v++) values[v] = combine<Format, Op>(values[v], load(i, v));
  }
#pragma GCC unroll 8
  for (size_t v = 0; v < Count; v++) {
    if constexpr (kIsFloat<Format>) values[v] = finish<Divides>(values[v], divisor);
    const auto stored = Format::narrow(values[v]);
    uint8_t* const place = target + at + v * size;
    streams ? stream(place, stored) : void(__builtin_memcpy(place, &stored, size));
  }
}

template <typename Format, ReduceOp Op, bool Divides>
inline void reduceAll(uint8_t* target, const uint8_t* const* operands, size_t operandCount,
                      size_t size, typename Format::Scalar divisor, bool streams) {
  constexpr size_t step = sizeof(typename Format::Stored), perLine = kLineBytes / step;
  size_t at = 0;
  if (operandCount == 2) {
    const uint8_t* const pair[] = {operands[0], operands[1]};
    for (; at + kLineBytes <= size; at += kLineBytes) {
      // Without this, a kernel that computes more leaves memory idle meanwhile.
      if (at + kAheadBytes < size) {
        __builtin_prefetch(pair[0] + at + kAheadBytes);
        __builtin_prefetch(pair[1] + at + kAheadBytes);
      }
      reduceVectors<Format, Op, Divides, perLine>(target, pair, 2, at, step, divisor, streams);
    }
  }
  for (; at + kChains * step <= size; at += kChains * step) {
    reduceVectors<Format, Op, Divides, kChains>(target, operands, operandCount, at, step, divisor,
                                                streams);
  }
  if (streams) endStreaming();
  for (; at + step <= size; at += step) {
    reduceVectors<Format, Op, Divides, 1>(target, operands, operandCount, at, step, divisor);
  }
  // A piece of a fixed size stays in registers. Most short calls are all tail.
  constexpr size_t word = sizeof(typename Format::Scalar) < 4 ? 4 : sizeof(typename Format::Scalar);
  for (; at + word <= size; at += word) {
    reduceVectors<Format, Op, Divides, 1>(target, operands, operandCount, at, word, divisor);
  }
  if (at < size) {
    reduceVectors<Format, Op, Divides, 1>(target, operands, operandCount, at, size - at, divisor);
  }
}

template <typename Format, ReduceOp Op>
void reduce(uint8_t* target, const uint8_t* const* operands, size_t operandCount, size_t size,
            double divisor, bool streams) {
  streams = streams && canStreamTo(target);
  if constexpr (kIsFloat<Format>) {
    if (divisor != 1)
      return reduceAll<Format, Op, true>(target, operands, operandCount, size, divisor, streams);
  }
  constexpr bool picks = kIsHalf<Format> && (Op == kMin || Op == kMax);
  using Undivided = std::conditional_t<picks, Ordered<Format, Op>, Format>;
  reduceAll<Undivided, Op, false>(target, operands, operandCount, size, 1, streams);
}

constexpr size_t kFloats = sizeof(Floats) / sizeof(float);

/** Calls `use` with the format of a convertible type. */
template <typename Use>
[[gnu::always_inline]] inline void withFormat(DataType dtype, Use use) {
  dtype == kFp32 ? use(Plain<float>{}) : dtype == kFp16 ? use(Fp16{}) : use(Bf16InOrder{});
}

/** Reduces `Count` vectors from element `at` on. In a tail, each has fewer `lanes` than whole. */
template <ReduceOp Op, size_t Count>
[[gnu::always_inline]] inline void mixVectors(uint8_t* target, DataType targetType,
                                              const uint8_t* const* operands, const DataType* types,
                                              size_t operandCount, size_t at, size_t lanes,
                                              float divisor) {
  Floats values[Count] = {};
  for (size_t i = 0; i < operandCount; i++) {
    withFormat(types[i], [&](auto format) __attribute__((always_inline)) {
#pragma GCC unroll 8
      for (size_t v = 0; v < Count; v++) {
        typename decltype(format)::Stored stored{};
        constexpr size_t width = sizeof stored / kFloats;
        __builtin_memcpy(&stored, operands[i] + (at + v * kFloats) * width, lanes * width);
        const Floats value = format.widen(stored);
        values[v] = i == 0 ? value : combine<Plain<float>, Op>(values[v], value);
      }
    });
  }
  withFormat(targetType, [&](auto format) __attribute__((always_inline)) {
#pragma GCC unroll 8
    for (size_t v = 0; v < Count; v++) {
      const auto stored = format.narrow(divisor == 1 ? finish<false>(values[v], divisor)
                                                     : finish<true>(values[v], divisor));
      constexpr size_t width = sizeof stored / kFloats;
      __builtin_memcpy(target + (at + v * kFloats) * width, &stored, lanes * width);
    }
  });
}

template <ReduceOp Op>
void mix(uint8_t* target, DataType targetType, const uint8_t* const* operands,
         const DataType* types, size_t operandCount, size_t count, float divisor) {
  size_t at = 0;
  for (; at + kChains * kFloats <= count; at += kChains * kFloats) {
    mixVectors<Op, kChains>(target, targetType, operands, types, operandCount, at, kFloats,
                            divisor);
  }
  for (; at < count; at += kFloats) {
    const size_t lanes = count - at < kFloats ? count - at : kFloats;
    mixVectors<Op, 1>(target, targetType, operands, types, operandCount, at, lanes, divisor);
  }
}

/** Sums and products of signed integers wrap, so they use the unsigned kernels. */
template <typename Format, typename Wrapping = Format>
Kernel kernelOf(ReduceOp op) {
  constexpr Kernel kernels[kAnd] = {reduce<Wrapping, kSum>, reduce<Wrapping, kProd>,
                                    reduce<Format, kMax>, reduce<Format, kMin>};
  return kernels[op];
}

}  // namespace

Kernel kernelFor(DataType dtype, ReduceOp op) {
  // In the order of `DataType`.
  constexpr Kernel (*byType[kFp64 + 1])(ReduceOp) = {kernelOf<Plain<int8_t>, Plain<uint8_t>>,
                                                     kernelOf<Plain<int16_t>, Plain<uint16_t>>,
                                                     kernelOf<Plain<int32_t>, Plain<uint32_t>>,
                                                     kernelOf<Plain<int64_t>, Plain<uint64_t>>,
                                                     kernelOf<Plain<uint8_t>>,
                                                     kernelOf<Plain<uint16_t>>,
                                                     kernelOf<Plain<uint32_t>>,
                                                     kernelOf<Plain<uint64_t>>,
                                                     kernelOf<Fp16>,
                                                     kernelOf<Bf16>,
                                                     kernelOf<Plain<float>>,
                                                     kernelOf<Plain<double>>};
  // Bits know no element size.
  using Bytes = Plain<uint8_t>;
  constexpr Kernel bitwise[] = {reduce<Bytes, kAnd>, reduce<Bytes, kOr>, reduce<Bytes, kXor>};
  if (op < kAnd) return dtype <= kFp64 ? byType[dtype](op) : nullptr;
  return dtype <= kUint64 && op < kReduceOps ? bitwise[op - kAnd] : nullptr;
}

MixedKernel mixedKernelFor(ReduceOp op) {
  constexpr MixedKernel kernels[kAnd] = {withScaledInt8<mix<kSum>>, withScaledInt8<mix<kProd>>,
                                         withScaledInt8<mix<kMax>>, withScaledInt8<mix<kMin>>};
  return op < kAnd ? kernels[op] : nullptr;
}

}  // namespace hcomm::VECTOR_SET
