#include "base/lanes.h"

int lanes_supported(int limit) {
  int lanes = 4;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) lanes = 8;
  if (lanes == 8 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
    lanes = 16;
#endif
  while (limit && lanes > limit && lanes > 4) lanes /= 2;
  return lanes;
}
