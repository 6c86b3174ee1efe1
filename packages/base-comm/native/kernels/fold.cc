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

template <typename Format>
constexpr bool kIsFloat = std::is_floating_point_v<typename Format::Scalar>;

template <typename Format, ReduceOp Op, typename Vector = typename Format::Vector>
inline Vector combine(Vector a, Vector b) {
  if constexpr (Op == kSum) {
    return a + b;
  } else if constexpr (Op == kProd) {
    return a * b;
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

template <typename Format, ReduceOp Op, bool Divides>
inline void foldVector(uint8_t* target, const uint8_t* const* operands, size_t operandCount,
                       size_t at, size_t size, typename Format::Scalar divisor) {
  const auto load = [&](size_t operand) {
    typename Format::Stored stored{};
    __builtin_memcpy(&stored, operands[operand] + at, size);
    return Format::widen(stored);
  };
  auto value = load(0);
  for (size_t i = 1; i < operandCount; i++) value = combine<Format, Op>(value, load(i));
  if constexpr (kIsFloat<Format>) {
    if (Divides) value /= divisor;
    // Processors and engines differ in which NaN they produce, and all ranks need the same bits.
    constexpr typename Format::Scalar nan = __builtin_nan("");
    value = value == value ? value : decltype(value){} + nan;
  }
  const auto stored = Format::narrow(value);
  __builtin_memcpy(target + at, &stored, size);
}

template <typename Format, ReduceOp Op, bool Divides>
inline void foldAll(uint8_t* target, const uint8_t* const* operands, size_t operandCount,
                    size_t size, typename Format::Scalar divisor) {
  constexpr size_t step = sizeof(typename Format::Stored);
  size_t at = 0;
  if (operandCount == 2) {
    const uint8_t* const pair[] = {operands[0], operands[1]};
#pragma GCC unroll 2
    for (; at + step <= size; at += step) {
      foldVector<Format, Op, Divides>(target, pair, 2, at, step, divisor);
    }
  }
  for (; at + step <= size; at += step) {
    foldVector<Format, Op, Divides>(target, operands, operandCount, at, step, divisor);
  }
  if (at < size) {
    foldVector<Format, Op, Divides>(target, operands, operandCount, at, size - at, divisor);
  }
}

template <typename Format, ReduceOp Op>
void fold(uint8_t* target, const uint8_t* const* operands, size_t operandCount, size_t size,
          double divisor) {
  if constexpr (kIsFloat<Format>) {
    if (divisor != 1)
      return foldAll<Format, Op, true>(target, operands, operandCount, size, divisor);
  }
  foldAll<Format, Op, false>(target, operands, operandCount, size, 1);
}

/** Sums and products of signed integers wrap, so they use the unsigned kernels. */
template <typename Format, typename Wrapping = Format>
Kernel kernelOf(ReduceOp op) {
  switch (op) {
    case kSum:
      return fold<Wrapping, kSum>;
    case kProd:
      return fold<Wrapping, kProd>;
    case kMax:
      return fold<Format, kMax>;
    case kMin:
      return fold<Format, kMin>;
    default:
      return nullptr;
  }
}

}  // namespace

Kernel kernelFor(DataType dtype, ReduceOp op) {
  switch (dtype) {
    case kInt8:
      return kernelOf<Plain<int8_t>, Plain<uint8_t>>(op);
    case kInt16:
      return kernelOf<Plain<int16_t>, Plain<uint16_t>>(op);
    case kInt32:
      return kernelOf<Plain<int32_t>, Plain<uint32_t>>(op);
    case kInt64:
      return kernelOf<Plain<int64_t>, Plain<uint64_t>>(op);
    case kUint8:
      return kernelOf<Plain<uint8_t>>(op);
    case kUint16:
      return kernelOf<Plain<uint16_t>>(op);
    case kUint32:
      return kernelOf<Plain<uint32_t>>(op);
    case kUint64:
      return kernelOf<Plain<uint64_t>>(op);
    case kFp16:
      return kernelOf<Fp16>(op);
    case kBf16:
      return kernelOf<Bf16>(op);
    case kFp32:
      return kernelOf<Plain<float>>(op);
    case kFp64:
      return kernelOf<Plain<double>>(op);
    default:
      return nullptr;
  }
}

}  // namespace hcomm::VECTOR_SET
