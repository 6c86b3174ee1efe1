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
  kDataTypes
};
enum ReduceOp : uint8_t { kSum, kProd, kMax, kMin, kReduceOps };

constexpr uint8_t kElementBytes[kDataTypes] = {1, 2, 4, 8, 1, 2, 4, 8, 2, 2, 4, 8, 16, 1, 1, 1, 1};

/**
 * `target = (operands[0] op operands[1] op …) / divisor` over `size` bytes. Nothing need be
 * aligned, and `target` may be one of the operands. `streams` asks for stores that go past the
 * cache.
 */
using Kernel = void (*)(uint8_t* target, const uint8_t* const* operands, size_t operandCount,
                        size_t size, double divisor, bool streams);

/** The best kernel that this processor runs; null for a type that is only moved. */
Kernel kernelFor(DataType dtype, ReduceOp op);
const char* vectorLevel();

// fold.cc is compiled once for each of these.
namespace baseline {
Kernel kernelFor(DataType dtype, ReduceOp op);
}
namespace avx2 {
Kernel kernelFor(DataType dtype, ReduceOp op);
}

}  // namespace hcomm
