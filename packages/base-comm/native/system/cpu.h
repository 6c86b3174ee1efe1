// What the processor and its system offer, on x86-64. `__builtin_cpu_supports` needs a run-time
// library that not every compiler links.
#pragma once

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include <cstdint>

namespace hcomm::sys {

struct Cpu {
  bool intel = false;
  bool amd = false;
  /** With F16C. */
  bool avx2 = false;
  /** F, DQ, BW and VL. */
  bool avx512 = false;
  bool avx512vbmi2 = false;
};

#if defined(__x86_64__)
inline Cpu readCpu() {
  const auto has = [](uint32_t word, uint32_t bits) { return (word & bits) == bits; };
  Cpu cpu;
  uint32_t a, b, c, d, saved;
  cpu.intel = __get_cpuid(0, &a, &b, &c, &d) && b == signature_INTEL_ebx;
  cpu.amd = __get_cpuid(0, &a, &b, &c, &d) && b == signature_AMD_ebx;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has(c, bit_OSXSAVE | bit_F16C)) return cpu;
  // The registers that the system saves for a thread.
  asm volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return cpu;
  cpu.avx2 = has(saved, 0x06) && has(b, bit_AVX2);
  cpu.avx512 = has(saved, 0xe6) && has(b, bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL);
  cpu.avx512vbmi2 = cpu.avx512 && has(c, bit_AVX512VBMI2);
  return cpu;
}

#else
inline Cpu readCpu() { return {}; }
#endif

inline const Cpu& thisCpu() {
  static const Cpu cpu = readCpu();
  return cpu;
}

}  // namespace hcomm::sys
