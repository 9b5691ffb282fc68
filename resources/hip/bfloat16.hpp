// HIP's bfloat16 types, with the functions of CUDA's that they lack. HIP 5 gets the types from here too.
#pragma once
#include "half.hpp"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda_bf16.h>
typedef __nv_bfloat16 __hip_bfloat16;
typedef __nv_bfloat162 __hip_bfloat162;
typedef __nv_bfloat16_raw __hip_bfloat16_raw;
typedef __nv_bfloat162_raw __hip_bfloat162_raw;
#else
#include <type_traits>

#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#else
struct alignas(2) __hip_bfloat16_raw { unsigned short x; };
struct alignas(4) __hip_bfloat162_raw { unsigned short x, y; };

struct alignas(2) __hip_bfloat16 {
  __hip_bfloat16() = default;
  __host__ __device__ __hip_bfloat16(__hip_bfloat16_raw raw) : bits_(raw.x) {}
  __host__ __device__ __hip_bfloat16(float value) {
    const unsigned bits = __builtin_bit_cast(unsigned, value);
    bits_ = value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  template <class Number, class = typename std::enable_if<std::is_arithmetic<Number>::value>::type>
  __host__ __device__ __hip_bfloat16(Number value) : __hip_bfloat16(pw::rounded_to_odd(value)) {}
  __host__ __device__ operator float() const { return __builtin_bit_cast(float, unsigned(bits_) << 16); }
  __host__ __device__ operator __hip_bfloat16_raw() const { return {bits_}; }

 private:
  unsigned short bits_;
};

struct alignas(4) __hip_bfloat162 {
  __hip_bfloat16 x, y;
  __hip_bfloat162() = default;
  __host__ __device__ __hip_bfloat162(__hip_bfloat16 low, __hip_bfloat16 high) : x(low), y(high) {}
  __host__ __device__ __hip_bfloat162(__hip_bfloat162_raw raw) : x(__hip_bfloat16_raw{raw.x}), y(__hip_bfloat16_raw{raw.y}) {}
  __host__ __device__ operator __hip_bfloat162_raw() const { return __builtin_bit_cast(__hip_bfloat162_raw, *this); }
};
#endif

#define PW_ONE __hip_bfloat16
#define PW_TWO __hip_bfloat162
#define PW_GIVES(Result, head, result) PW_FALLBACK __host__ __device__ Result head { return result; }
PW_GIVES(PW_ONE, __ushort_as_bfloat16(unsigned short bits), __builtin_bit_cast(PW_ONE, bits))
PW_GIVES(PW_ONE, __short_as_bfloat16(short bits), __builtin_bit_cast(PW_ONE, bits))
PW_GIVES(unsigned short, __bfloat16_as_ushort(PW_ONE one), __builtin_bit_cast(unsigned short, one))
PW_GIVES(short, __bfloat16_as_short(PW_ONE one), __builtin_bit_cast(short, one))
PW_GIVES(float, __bfloat162float(PW_ONE one), one)
PW_GIVES(PW_ONE, __float2bfloat16(float value), value)
PW_GIVES(PW_ONE, __double2bfloat16(double value), pw::rounded_to_odd(value))
PW_GIVES(PW_TWO, __float2bfloat162_rn(float value), PW_TWO(value, value))
PW_GIVES(PW_TWO, __floats2bfloat162_rn(float low, float high), PW_TWO(low, high))
PW_GIVES(PW_TWO, __float22bfloat162_rn(float2 pair), PW_TWO(pair.x, pair.y))
PW_GIVES(float2, __bfloat1622float2(PW_TWO two), make_float2(two.x, two.y))
PW_GIVES(PW_TWO, __bfloat162bfloat162(PW_ONE one), PW_TWO(one, one))
PW_GIVES(PW_TWO, __halves2bfloat162(PW_ONE low, PW_ONE high), PW_TWO(low, high))
PW_GIVES(PW_TWO, make_bfloat162(PW_ONE low, PW_ONE high), PW_TWO(low, high))
PW_GIVES(PW_TWO, __lowhigh2highlow(PW_TWO two), PW_TWO(two.y, two.x))
#define PW_SIDE(side, member)                                              \
  PW_GIVES(float, __##side##2float(PW_TWO two), two.member)                \
  PW_GIVES(PW_ONE, __##side##2bfloat16(PW_TWO two), two.member)            \
  PW_GIVES(PW_TWO, __##side##2bfloat162(PW_TWO two), PW_TWO(two.member, two.member)) \
  PW_GIVES(PW_TWO, __##side##s2bfloat162(PW_TWO first, PW_TWO second), PW_TWO(first.member, second.member))
PW_SIDE(low, x)
PW_SIDE(high, y)

namespace pw {
// Rounds towards zero, then one step outwards if `outwards` and anything was cut off.
__host__ __device__ inline PW_ONE directed_bfloat16(double value, bool outwards) {
  const unsigned bits = __builtin_bit_cast(unsigned, rounded_to_odd(value));
  return __ushort_as_bfloat16(value != value ? 0x7fff : (bits >> 16) + (outwards && (bits & 0xffff)));
}
}  // namespace pw
#define PW_FROM(name, Number)                                                                        \
  PW_GIVES(PW_ONE, __##name##2bfloat16_rn(Number value), pw::rounded_to_odd(value))                  \
  PW_GIVES(PW_ONE, __##name##2bfloat16_rz(Number value), pw::directed_bfloat16(value, false))        \
  PW_GIVES(PW_ONE, __##name##2bfloat16_ru(Number value), pw::directed_bfloat16(value, value > 0))    \
  PW_GIVES(PW_ONE, __##name##2bfloat16_rd(Number value), pw::directed_bfloat16(value, !(value >= 0)))
#define PW_TO(name, mode) \
  PW_FALLBACK __device__ auto __bfloat162##name##_##mode(PW_ONE one) { return __float2##name##_##mode(one); }
#define PW_INTEGER(name, Number) PW_FROM(name, Number) PW_TO(name, rn) PW_TO(name, rz) PW_TO(name, ru) PW_TO(name, rd)
PW_FROM(float, float)
PW_FROM(short, short)
PW_FROM(ushort, unsigned short)
PW_INTEGER(int, int)
PW_INTEGER(uint, unsigned)
PW_INTEGER(ll, long long)
PW_INTEGER(ull, unsigned long long)

PW_HALF_FUNCTIONS(PW_ONE, PW_TWO)
PW_HALF_TERNARY(PW_ONE, PW_TWO, __hfma, __hfma2, fused)
PW_OF_ONE(PW_ONE, int, __hisinf, __builtin_isinf(x) ? (x < 0 ? -1 : 1) : 0)
#define PW_MATHS(name, result) PW_HALF_UNARY(PW_ONE, PW_TWO, h##name, h2##name, result)
PW_MATHS(sqrt, sqrtf(x))
PW_MATHS(rsqrt, 1 / sqrtf(x))
PW_MATHS(rcp, 1 / x)
PW_MATHS(exp, expf(x))
PW_MATHS(exp2, exp2f(x))
PW_MATHS(exp10, powf(10, x))
PW_MATHS(log, logf(x))
PW_MATHS(log2, log2f(x))
PW_MATHS(log10, log10f(x))
PW_MATHS(sin, sinf(x))
PW_MATHS(cos, cosf(x))
PW_MATHS(floor, floorf(x))
PW_MATHS(ceil, ceilf(x))
PW_MATHS(trunc, truncf(x))
PW_MATHS(rint, rintf(x))
#define PW_PAIR_OPERATOR(sign, name2)                                                                      \
  PW_GIVES(PW_TWO, operator sign(const PW_TWO &first, const PW_TWO &second), name2(first, second))         \
  PW_GIVES(PW_TWO &, operator sign##=(PW_TWO &first, const PW_TWO &second), first = name2(first, second))
PW_PAIR_OPERATOR(+, __hadd2)
PW_PAIR_OPERATOR(-, __hsub2)
PW_PAIR_OPERATOR(*, __hmul2)
PW_PAIR_OPERATOR(/, __h2div)
PW_GIVES(PW_TWO, operator-(const PW_TWO &two), __hneg2(two))
#endif
