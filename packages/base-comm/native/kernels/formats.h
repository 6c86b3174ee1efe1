// How each type is loaded into a vector and stored again. Included by reduce.cc alone, inside the
// namespace of its instruction set.
#pragma once

#if defined(__AVX512F__)
constexpr size_t kVectorBytes = 64;
/** GCC 12 warns of its own header in the forms without a mask. */
constexpr __mmask16 kAllLanes = 0xffff;
#elif defined(__AVX2__)
constexpr size_t kVectorBytes = 32;
#else
constexpr size_t kVectorBytes = 16;
#endif

template <typename T, size_t Size = kVectorBytes>
struct VectorOf {
  typedef T Type __attribute__((vector_size(Size)));
};

using Floats = VectorOf<float>::Type;
using Words = VectorOf<uint32_t>::Type;
using Shorts = VectorOf<int16_t>::Type;
using HalfWords = VectorOf<uint16_t, kVectorBytes / 2>::Type;

/** A type that is stored as it is computed. */
template <typename T>
struct Plain {
  using Scalar = T;
  using Vector = typename VectorOf<T>::Type;
  using Stored = Vector;
  static Vector widen(Stored stored) { return stored; }
  static Stored narrow(Vector value) { return value; }
};

/** Two vectors of floats that stand for one of halves. */
struct FloatPair {
  Floats first, second;
};

// NaNs reach `narrow` in their canonical form, so rounding cannot turn one into infinity.
struct Bf16 {
  static constexpr int16_t kInfinity = 0x7f80, kNan = 0x7fc0;
  using Scalar = float;
  using Vector = FloatPair;
  using Stored = Words;

  // Even and odd elements part and meet by shifts and masks, which cost less than shuffles.
  static Vector widen(Stored stored) {
    return {(Floats)(stored << 16), (Floats)(stored & 0xffff0000)};
  }
  static Words round(Floats value) { return (Words)value + 0x7fff + ((Words)value >> 16 & 1); }
  static Stored narrow(Vector value) {
    return round(value.first) >> 16 | (round(value.second) & 0xffff0000);
  }
};

/** With the floats in the order of the halves, to go with those of another type. */
struct Bf16InOrder {
  using Stored = HalfWords;

#if defined(__AVX512F__)
  static Floats widen(Stored stored) {
    return (Floats)((Words)_mm512_maskz_cvtepu16_epi32(kAllLanes, (__m256i)stored) << 16);
  }
  static Stored narrow(Floats value) {
    return (Stored)_mm512_maskz_cvtepi32_epi16(kAllLanes, (__m512i)(Bf16::round(value) >> 16));
  }
#elif defined(__AVX2__)
  static Floats widen(Stored stored) {
    return (Floats)((Words)_mm256_cvtepu16_epi32((__m128i)stored) << 16);
  }
  static Stored narrow(Floats value) {
    const __m256i words = (__m256i)(Bf16::round(value) >> 16);
    return (Stored)_mm_packus_epi32(_mm256_castsi256_si128(words),
                                    _mm256_extracti128_si256(words, 1));
  }
#else
  static Floats widen(Stored stored) {
    return (Floats)(__builtin_convertvector(stored, Words) << 16);
  }
  static Stored narrow(Floats value) {
    return __builtin_convertvector(Bf16::round(value) >> 16, Stored);
  }
#endif
};

struct Fp16 {
  static constexpr int16_t kInfinity = 0x7c00, kNan = 0x7e00;
  using Scalar = float;
  using Vector = Floats;
  using Stored = HalfWords;

#if defined(__AVX512F__)
  static Vector widen(Stored stored) { return _mm512_maskz_cvtph_ps(kAllLanes, (__m256i)stored); }
  static Stored narrow(Vector value) {
    return (Stored)_mm512_maskz_cvtps_ph(kAllLanes, value, _MM_FROUND_TO_NEAREST_INT);
  }
#elif defined(__AVX2__)
  static Vector widen(Stored stored) { return _mm256_cvtph_ps((__m128i)stored); }
  static Stored narrow(Vector value) {
    return (Stored)_mm256_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT);
  }
#elif defined(__aarch64__)
  static Vector widen(Stored stored) { return (Floats)vcvt_f32_f16((float16x4_t)stored); }
  static Stored narrow(Vector value) { return (Stored)vcvt_f16_f32((float32x4_t)value); }
#else
  static Vector widen(Stored stored) {
    const Words bits = __builtin_convertvector(stored, Words), magnitude = (bits & 0x7fff) << 13;
    const Words finite = (Words)((Floats)magnitude * 0x1p112f);
    return (Floats)((magnitude >= 0x0f800000 ? magnitude | 0x7f800000 : finite) | (bits & 0x8000)
                                                                                      << 16);
  }
  static Stored narrow(Vector value) {
    const Words bits = (Words)value, magnitude = bits & 0x7fffffff;
    // Adding 0.5 leaves a subnormal's rounded significand in the low bits.
    const Words subnormal = (Words)((Floats)magnitude + 0.5f) - 0x3f000000;
    const Words normal = (magnitude - 0x38000000 + 0xfff + (magnitude >> 13 & 1)) >> 13;
    const Words special = magnitude > 0x7f800000 ? Words{} + 0x7e00 : Words{} + 0x7c00;
    const Words finite = magnitude < 0x38800000 ? subnormal : normal;
    const Words halves = (magnitude >= 0x47800000 ? special : finite) | (bits >> 16 & 0x8000);
    return __builtin_convertvector(halves, Stored);
  }
#endif
};

/**
 * Halves as integers in the same order, with -0 below +0 and every NaN at the end that wins `Op`.
 * A minimum or maximum rounds nothing, so it needs no floats.
 */
template <typename Half, ReduceOp Op>
struct Ordered {
  static constexpr int16_t kWinner = Op == kMin ? INT16_MIN : INT16_MAX;
  using Scalar = int16_t;
  using Vector = Shorts;
  using Stored = Shorts;

  static Shorts mirrorNegatives(Shorts bits) { return bits ^ (bits >> 15 & 0x7fff); }
  static Vector widen(Stored stored) {
    return (stored & 0x7fff) > Half::kInfinity ? Shorts{} + kWinner : mirrorNegatives(stored);
  }
  static Stored narrow(Vector value) {
    return value == kWinner ? Shorts{} + Half::kNan : mirrorNegatives(value);
  }
};
