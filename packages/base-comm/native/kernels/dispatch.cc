#include <strings.h>

#include <cstdlib>

#include "../system/cpu.h"
#include "kernels.h"

namespace hcomm {

#if defined(__x86_64__)

static bool hasAvx2() {
  static const bool usable = [] {
    const char* limit = std::getenv("HCCL_VECTOR");
    if (limit && strcasecmp(limit, "baseline") == 0) return false;
    return sys::thisCpu().avx2;
  }();
  return usable;
}

Kernel kernelFor(DataType dtype, ReduceOp op) {
  return hasAvx2() ? avx2::kernelFor(dtype, op) : baseline::kernelFor(dtype, op);
}

MixedKernel mixedKernelFor(ReduceOp op) {
  return hasAvx2() ? avx2::mixedKernelFor(op) : baseline::mixedKernelFor(op);
}

const char* vectorLevel() { return hasAvx2() ? "AVX2" : "SSE2"; }

#else

Kernel kernelFor(DataType dtype, ReduceOp op) { return baseline::kernelFor(dtype, op); }

MixedKernel mixedKernelFor(ReduceOp op) { return baseline::mixedKernelFor(op); }

// Every arm64 processor has it.
const char* vectorLevel() { return "NEON"; }

#endif

}  // namespace hcomm
