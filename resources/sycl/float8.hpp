// 8-bit floating point, for storage: E4M3, which has no infinity, and E5M2.
#pragma once
#include "half.hpp"

namespace pw {

enum float8_format { e4m3, e5m2 };
enum saturation { no_saturation, saturate_to_finite };
using float8_bits = unsigned char;

// Rounds to nearest even.
template <class T> float8_bits to_float8(T value, saturation mode, float8_format format) {
#if defined(__NVPTX__) && __SYCL_CUDA_ARCH__ >= 890
  if (std::is_same_v<T, float> && mode == saturate_to_finite) {
    unsigned short both;
    if (format == e4m3) asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %1;" : "=h"(both) : "f"(float(value)));
    else asm("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %1;" : "=h"(both) : "f"(float(value)));
    return both;
  }
#endif
  const int fraction_bits = format == e4m3 ? 3 : 2, least_exponent = format == e4m3 ? -6 : -14;
  const unsigned largest = format == e4m3 ? 0x7e : 0x7b, sign = sycl::signbit(value) ? 0x80 : 0;
  if (sycl::isnan(value)) return 0x7f;
  const T size = sycl::fmin(sycl::fabs(value), T(1 << 20));
  const int exponent = size == 0 ? least_exponent : sycl::max(sycl::ilogb(size), least_exponent);
  const unsigned code = ((exponent - least_exponent) << fraction_bits) + unsigned(sycl::rint(sycl::ldexp(size, fraction_bits - exponent)));
  if (code <= largest) return sign | code;
  return mode == saturate_to_finite ? sign | largest : format == e4m3 ? 0x7f : sign | 0x7c;
}

inline sycl::half float8_to_half(float8_bits bits, float8_format format) {
  if (format == e5m2) return as_half(bits << 8);
#if defined(__NVPTX__) && __SYCL_CUDA_ARCH__ >= 890
  unsigned both;
  asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(both) : "h"((unsigned short)bits));
  return as_half(both);
#endif
  if ((bits & 0x7f) == 0x7f) return as_half(0x7fff);
  // The same fields in a half are 2^8 too small.
  return float(as_half((bits & 0x80) << 8 | (bits & 0x7f) << 7)) * 256.0f;
}

template <float8_format Format> struct float8 {
  float8_bits __x;
  float8() = default;
  template <class T> explicit float8(T value) : __x(to_float8(float(value), saturate_to_finite, Format)) {}
  template <class T, class = std::enable_if_t<std::is_constructible_v<T, float>>> explicit operator T() const {
    return T(float(float8_to_half(__x, Format)));
  }
};

template <float8_format Format> struct float8x2 {
  unsigned short __x;
  float8x2() = default;
  template <class Pair> explicit float8x2(Pair values) : __x(float8<Format>(values.x).__x | float8<Format>(values.y).__x << 8) {}
  explicit operator half2() const { return {float8_to_half(__x & 0xff, Format), float8_to_half(__x >> 8, Format)}; }
  explicit operator float2() const { return to_float2(half2(*this)); }
};

template <float8_format Format> struct float8x4 {
  unsigned __x;
  float8x4() = default;
  template <class Pair> explicit float8x4(Pair low, Pair high) : __x(float8x2<Format>(low).__x | unsigned(float8x2<Format>(high).__x) << 16) {}
  explicit float8x4(float4 values) : float8x4(float2{values.x, values.y}, float2{values.z, values.w}) {}
  explicit operator float4() const {
    const auto at = [this](int byte) { return float(float8_to_half(__x >> 8 * byte & 0xff, Format)); };
    return {at(0), at(1), at(2), at(3)};
  }
};

}  // namespace pw
