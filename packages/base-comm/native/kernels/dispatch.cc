#include <strings.h>

#include <cstdlib>

#include "kernels.h"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace hcomm {

#if defined(__x86_64__)

static bool hasAvx2() {
  static const bool usable = [] {
    const char* limit = std::getenv("HCCL_VECTOR");
    if (limit && strcasecmp(limit, "baseline") == 0) return false;
    unsigned a, b, c, d;
    return __builtin_cpu_supports("avx2") && __get_cpuid(1, &a, &b, &c, &d) && (c & bit_F16C);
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
