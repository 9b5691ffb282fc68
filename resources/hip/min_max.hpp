// CUDA has min and max for every pair of numeric types, on the host too. HIP's take only int on the host, so that
// max(1.5f, 2.5f) would give 2, and they compare an int with an unsigned as two ints.
#pragma once
#include <hip/hip_runtime.h>
#include <type_traits>

#include "platform.hpp"

#ifndef __HIP_PLATFORM_NVIDIA__
namespace pw {
template <class Left, class Right>
using common_number = typename std::enable_if<std::is_arithmetic<Left>::value && std::is_arithmetic<Right>::value,
                                              decltype(Left() + Right())>::type;
}

// A NaN loses to any number, as in fmin and fmax.
template <class Left, class Right> __host__ __device__ inline pw::common_number<Left, Right> min(Left left, Right right) {
  const pw::common_number<Left, Right> first = left, second = right;
  return second < first || first != first ? second : first;
}
template <class Left, class Right> __host__ __device__ inline pw::common_number<Left, Right> max(Left left, Right right) {
  const pw::common_number<Left, Right> first = left, second = right;
  return second > first || first != first ? second : first;
}

#define PW_MIN_MAX(prefix, Number)                                                                             \
  PW_FALLBACK __host__ __device__ Number prefix##min(Number left, Number right) { return min(left, right); } \
  PW_FALLBACK __host__ __device__ Number prefix##max(Number left, Number right) { return max(left, right); }
PW_MIN_MAX(u, unsigned)
PW_MIN_MAX(ll, long long)
PW_MIN_MAX(ull, unsigned long long)
#undef PW_MIN_MAX
#endif
