// Half-precision functions that some or all releases of HIP lack on AMD GPUs, or have only for device code.
#pragma once
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>

#include "atomics.hpp"

#ifndef __HIP_PLATFORM_NVIDIA__
namespace pw {
// The float next to `value` on the side of zero, made odd if inexact. Rounding that again is correct.
__host__ __device__ inline float rounded_to_odd(double value) {
  const float nearest = float(value);
  if (nearest == value || value != value) return nearest;
  const unsigned bits = __builtin_bit_cast(unsigned, nearest) - (__builtin_fabs(nearest) > __builtin_fabs(value));
  return __builtin_bit_cast(float, bits | 1);
}
}  // namespace pw

// These serve bfloat16 too. They compute in float: `x` and `y` are the operands. They call each other as `name<>`,
// since HIP's own function would be preferred, even on the host, where it does not exist.
#define PW_OF_ONE(One, Result, name, result) \
  PW_FALLBACK __host__ __device__ Result name(const One &first) { const float x = first; return Result(result); }
#define PW_OF_TWO(One, Result, name, result)                                     \
  PW_FALLBACK __host__ __device__ Result name(const One &first, const One &second) { \
    const float x = first, y = second;                                           \
    return Result(result);                                                       \
  }
#define PW_HALF_UNARY(One, Two, name, name2, result) \
  PW_OF_ONE(One, One, name, result)             \
  PW_FALLBACK __host__ __device__ Two name2(const Two &first) { return Two(name<>(One(first.x)), name<>(One(first.y))); }
#define PW_HALF_BINARY(One, Two, name, name2, result)                                  \
  PW_OF_TWO(One, One, name, result)                                               \
  PW_FALLBACK __host__ __device__ Two name2(const Two &first, const Two &second) { \
    return Two(name<>(One(first.x), One(second.x)), name<>(One(first.y), One(second.y))); \
  }
#define PW_HALF_TERNARY(One, Two, name, name2, result)                                                   \
  PW_FALLBACK __host__ __device__ One name(const One &first, const One &second, const One &third) { \
    const float fused = pw::rounded_to_odd(double(float(first)) * float(second) + float(third));    \
    return One(result);                                                                             \
  }                                                                                                 \
  PW_FALLBACK __host__ __device__ Two name2(const Two &first, const Two &second, const Two &third) { \
    return Two(name<>(One(first.x), One(second.x), One(third.x)), name<>(One(first.y), One(second.y), One(third.y))); \
  }
#define PW_ARITHMETIC(One, Two, name, name2, sign)                               \
  PW_HALF_BINARY(One, Two, name, name2, x sign y)                                     \
  PW_HALF_BINARY(One, Two, name##_rn, name2##_rn, x sign y)                           \
  PW_OF_TWO(One, One, operator sign, x sign y)                                   \
  PW_FALLBACK __host__ __device__ One &operator sign##=(One &first, const One &second) { return first = name<>(first, second); }
#define PW_COMPARISON(One, Two, name, sign)                                                      \
  PW_OF_TWO(One, bool, __h##name, x sign y && x == x && y == y)                                  \
  PW_OF_TWO(One, bool, __h##name##u, x sign y || x != x || y != y)                               \
  PW_OF_TWO(One, bool, operator sign, x sign y)                                                  \
  PW_FALLBACK __host__ __device__ unsigned __h##name##2_mask(const Two &first, const Two &second) { \
    return __h##name<>(One(first.x), One(second.x)) * 0xffffu | __h##name<>(One(first.y), One(second.y)) * 0xffff0000u; \
  }
#define PW_HALF_FUNCTIONS(One, Two)                                                            \
  PW_ARITHMETIC(One, Two, __hadd, __hadd2, +)                                                  \
  PW_ARITHMETIC(One, Two, __hsub, __hsub2, -)                                                  \
  PW_ARITHMETIC(One, Two, __hmul, __hmul2, *)                                                  \
  PW_ARITHMETIC(One, Two, __hdiv, __h2div, /)                                                  \
  PW_COMPARISON(One, Two, eq, ==)                                                              \
  PW_COMPARISON(One, Two, ne, !=)                                                              \
  PW_COMPARISON(One, Two, lt, <)                                                               \
  PW_COMPARISON(One, Two, le, <=)                                                              \
  PW_COMPARISON(One, Two, gt, >)                                                               \
  PW_COMPARISON(One, Two, ge, >=)                                                              \
  PW_OF_ONE(One, One, operator-, -x)                                                           \
  PW_OF_ONE(One, bool, __hisnan, x != x)                                                       \
  PW_HALF_UNARY(One, Two, __hneg, __hneg2, -x)                                                      \
  PW_HALF_UNARY(One, Two, __habs, __habs2, __builtin_fabsf(x))                                      \
  PW_HALF_UNARY(One, Two, htanh, h2tanh, tanhf(x))                                                  \
  PW_HALF_UNARY(One, Two, htanh_approx, h2tanh_approx, tanhf(x))                                    \
  PW_HALF_BINARY(One, Two, __hmax, __hmax2, __builtin_fmaxf(x, y))                                  \
  PW_HALF_BINARY(One, Two, __hmin, __hmin2, __builtin_fminf(x, y))                                  \
  PW_HALF_BINARY(One, Two, __hmax_nan, __hmax2_nan, x != x || x > y ? x : y)                        \
  PW_HALF_BINARY(One, Two, __hmin_nan, __hmin2_nan, x != x || x < y ? x : y)                        \
  PW_HALF_TERNARY(One, Two, __hfma_relu, __hfma2_relu, fused < 0 ? 0.0f : fused)                    \
  PW_FALLBACK __device__ One atomicAdd(One *at, One value) {                                   \
    return pw::atomic::update(at, [=](One old) { return __hadd(old, value); });                \
  }                                                                                            \
  PW_FALLBACK __device__ Two atomicAdd(Two *at, Two value) {                                   \
    return pw::atomic::update(at, [=](Two old) { return __hadd2(old, value); });               \
  }

PW_HALF_FUNCTIONS(__half, __half2)
PW_FALLBACK __host__ __device__ __half __double2half(double value) { return __float2half(pw::rounded_to_odd(value)); }
#endif
