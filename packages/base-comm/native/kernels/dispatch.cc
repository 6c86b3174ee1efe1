#include <strings.h>

#include <cstdlib>

#include "../system/cpu.h"
#include "kernels.h"

namespace hcomm {
namespace {

struct Level {
  const char* name;
  Kernel (*kernelFor)(DataType, ReduceOp);
  MixedKernel (*mixedKernelFor)(ReduceOp);
};

#if defined(__x86_64__)
Level bestLevel() {
  const char* const limit = std::getenv("HCCL_VECTOR");
  const auto isLimit = [&](const char* name) { return limit && strcasecmp(limit, name) == 0; };
  const sys::Cpu cpu = sys::thisCpu();
  if (!cpu.avx2 || isLimit("baseline"))
    return {"SSE2", baseline::kernelFor, baseline::mixedKernelFor};
  // VBMI2 marks Ice Lake, Zen 4 and later. Earlier processors slow their clock for AVX-512.
  if (!cpu.avx512vbmi2 || isLimit("avx2")) return {"AVX2", avx2::kernelFor, avx2::mixedKernelFor};
  return {"AVX-512", avx512::kernelFor, avx512::mixedKernelFor};
}
#else
// Every arm64 processor has it.
Level bestLevel() { return {"NEON", baseline::kernelFor, baseline::mixedKernelFor}; }
#endif

const Level& level() {
  static const Level best = bestLevel();
  return best;
}

}  // namespace

Kernel kernelFor(DataType dtype, ReduceOp op) { return level().kernelFor(dtype, op); }

MixedKernel mixedKernelFor(ReduceOp op) { return level().mixedKernelFor(op); }

const char* vectorLevel() { return level().name; }

}  // namespace hcomm
