// How each type is loaded into a vector and stored again. Included by fold.cc alone, inside the
// namespace of its instruction set.
#pragma once

#if defined(__AVX2__)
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

struct Half {
  using Scalar = float;
  using Vector = Floats;
  using Stored = HalfWords;
};

// NaNs reach `narrow` in their canonical form, so rounding cannot turn one into infinity.
struct Bf16 : Half {
#if defined(__AVX2__)
  static Words extend(Stored stored) { return (Words)_mm256_cvtepu16_epi32((__m128i)stored); }
  static Stored pack(Words words) {
    return (Stored)_mm_packus_epi32(_mm256_castsi256_si128((__m256i)words),
                                    _mm256_extracti128_si256((__m256i)words, 1));
  }
#else
  static Words extend(Stored stored) { return __builtin_convertvector(stored, Words); }
  static Stored pack(Words words) { return __builtin_convertvector(words, Stored); }
#endif
  static Vector widen(Stored stored) { return (Floats)(extend(stored) << 16); }
  static Stored narrow(Vector value) {
    const Words bits = (Words)value;
    return pack((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
};

struct Fp16 : Half {
#if defined(__AVX2__)
  static Vector widen(Stored stored) { return _mm256_cvtph_ps((__m128i)stored); }
  static Stored narrow(Vector value) {
    return (Stored)_mm256_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT);
  }
#elif defined(__aarch64__)
  static Vector widen(Stored stored) { return (Floats)vcvt_f32_f16((float16x4_t)stored); }
  static Stored narrow(Vector value) { return (Stored)vcvt_f16_f32((float32x4_t)value); }
#else
  static Vector widen(Stored stored) {
    const Words bits = Bf16::extend(stored), magnitude = (bits & 0x7fff) << 13;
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
    return Bf16::pack((magnitude >= 0x47800000 ? special : finite) | (bits >> 16 & 0x8000));
  }
#endif
};
