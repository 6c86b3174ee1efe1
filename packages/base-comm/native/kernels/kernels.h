#pragma once

#include <cstddef>
#include <cstdint>

namespace hcomm {

// In the order of plugin-api's DATA_TYPES and REDUCE_OPS.
enum DataType : uint8_t {
  kInt8,
  kInt16,
  kInt32,
  kInt64,
  kUint8,
  kUint16,
  kUint32,
  kUint64,
  kFp16,
  kBf16,
  kFp32,
  kFp64,
  kInt128,
  kHif8,
  kFp8e4m3,
  kFp8e5m2,
  kFp8e8m0,
  kDataTypes,
  /** What int8 means in a program of floats: see scaled-int8.h. */
  kScaledInt8 = kDataTypes
};
enum ReduceOp : uint8_t { kSum, kProd, kMax, kMin, kAnd, kOr, kXor, kReduceOps };

constexpr uint8_t kElementBytes[] = {1, 2, 4, 8, 1, 2, 4, 8, 2, 2, 4, 8, 16, 1, 1, 1, 1, 1};
/** How many elements of scaled int8 share the byte of their scale. */
constexpr size_t kScaledElements = 32;

constexpr uint64_t byteLengthOf(uint64_t count, DataType dtype) {
  return dtype == kScaledInt8 ? count + (count + kScaledElements - 1) / kScaledElements
                              : count * kElementBytes[dtype];
}

constexpr uint64_t elementsIn(uint64_t size, DataType dtype) {
  return dtype == kScaledInt8 ? size - (size + kScaledElements) / (kScaledElements + 1)
                              : size / kElementBytes[dtype];
}

/**
 * `target = (operands[0] op operands[1] op …) / divisor` over `size` bytes. Nothing need be
 * aligned, and `target` may be one of the operands. `streams` asks for stores that go past the
 * cache.
 */
using Kernel = void (*)(uint8_t* target, const uint8_t* const* operands, size_t operandCount,
                        size_t size, double divisor, bool streams);

constexpr bool isConvertible(DataType dtype) {
  return dtype == kFp16 || dtype == kBf16 || dtype == kFp32;
}

/**
 * The same over `count` elements of convertible types and scaled int8. It computes in fp32, and
 * rounds to the target's type.
 */
using MixedKernel = void (*)(uint8_t* target, DataType targetType, const uint8_t* const* operands,
                             const DataType* types, size_t operandCount, size_t count,
                             float divisor);

/** The best kernel that this processor runs; null where the op is not defined on the type. */
Kernel kernelFor(DataType dtype, ReduceOp op);
MixedKernel mixedKernelFor(ReduceOp op);
const char* vectorLevel();

// reduce.cc is compiled once for each of these.
namespace baseline {
Kernel kernelFor(DataType dtype, ReduceOp op);
MixedKernel mixedKernelFor(ReduceOp op);
}  // namespace baseline
namespace avx2 {
Kernel kernelFor(DataType dtype, ReduceOp op);
MixedKernel mixedKernelFor(ReduceOp op);
}  // namespace avx2
namespace avx512 {
Kernel kernelFor(DataType dtype, ReduceOp op);
MixedKernel mixedKernelFor(ReduceOp op);
}  // namespace avx512

}  // namespace hcomm
