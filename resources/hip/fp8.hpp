// CUDA's 8-bit floating-point formats. HIP's own have other bit patterns on some GPUs, and HIP 5 has none.
#pragma once
#include "bfloat16.hpp"
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda_fp8.h>
#endif

namespace pw {

using fp8_storage_t = unsigned char;
using fp8x2_storage_t = unsigned short;
using fp8x4_storage_t = unsigned;

#ifdef __HIP_PLATFORM_NVIDIA__

using saturation_t = __nv_saturation_t;
using fp8_interpretation_t = __nv_fp8_interpretation_t;
constexpr saturation_t nosat = __NV_NOSAT, satfinite = __NV_SATFINITE;
constexpr fp8_interpretation_t e4m3 = __NV_E4M3, e5m2 = __NV_E5M2;
#define PW_FP8_TYPE(name, ...) using name = __nv_##name;
__host__ __device__ inline fp8_storage_t cvt_double_to_fp8(double value, saturation_t limit, fp8_interpretation_t format) {
  return __nv_cvt_double_to_fp8(value, limit, format);
}
__host__ __device__ inline fp8_storage_t cvt_float_to_fp8(float value, saturation_t limit, fp8_interpretation_t format) {
  return __nv_cvt_float_to_fp8(value, limit, format);
}
__host__ __device__ inline __half_raw cvt_fp8_to_halfraw(fp8_storage_t bits, fp8_interpretation_t format) {
  return __nv_cvt_fp8_to_halfraw(bits, format);
}

#else

enum saturation_t { nosat, satfinite };
enum fp8_interpretation_t { e4m3, e5m2 };

__host__ __device__ inline fp8_storage_t cvt_double_to_fp8(double value, saturation_t limit, fp8_interpretation_t format) {
  if (value != value) return 0x7f;
  const int fraction = format == e4m3 ? 3 : 2, least = format == e4m3 ? -6 : -14, largest = format == e4m3 ? 0x7e : 0x7b;
  const double size = __builtin_fmin(__builtin_fabs(value), 1e6);
  const int actual = int(__builtin_bit_cast(unsigned long long, size) >> 52) - 1023;
  const int exponent = actual < least ? least : actual;
  const int bits = ((exponent - least) << fraction) + int(rint(ldexp(size, fraction - exponent)));
  return (__builtin_signbit(value) ? 0x80 : 0) | (bits <= largest ? bits : largest + (limit == nosat));
}
__host__ __device__ inline fp8_storage_t cvt_float_to_fp8(float value, saturation_t limit, fp8_interpretation_t format) {
  return cvt_double_to_fp8(value, limit, format);
}
__host__ __device__ inline __half_raw cvt_fp8_to_halfraw(fp8_storage_t bits, fp8_interpretation_t format) {
  const int size = bits & 0x7f;
  const bool is_nan = size > (format == e4m3 ? 0x7e : 0x7c);
  __half_raw raw;
  raw.x = is_nan ? 0x7fff : format == e5m2 ? bits << 8 : (bits & 0x80) << 8 | size << 7;
  return is_nan || format == e5m2 ? raw : __half_raw(__float2half(__half2float(raw) * 256));
}

template <fp8_interpretation_t Format> struct fp8 {
  fp8_storage_t __x;
  fp8() = default;
  template <class Number> __host__ __device__ explicit fp8(Number value) : __x(cvt_double_to_fp8(widened(value, 0), satfinite, Format)) {}
  __host__ __device__ explicit operator __half() const { return cvt_fp8_to_halfraw(__x, Format); }
  __host__ __device__ explicit operator float() const { return __half2float(cvt_fp8_to_halfraw(__x, Format)); }
  __host__ __device__ explicit operator double() const { return float(*this); }
  __host__ __device__ explicit operator __hip_bfloat16() const { return float(*this); }

 private:
  __host__ __device__ static double widened(double value, int) { return value; }
  template <class Number> __host__ __device__ static auto widened(Number value, int) -> decltype(value.operator float(), 0.0) {
    return value.operator float();
  }
};
template <fp8_interpretation_t Format> struct fp8x2 {
  fp8x2_storage_t __x;
  fp8x2() = default;
  template <class Pair> __host__ __device__ explicit fp8x2(Pair pair) : __x(fp8<Format>(pair.x).__x | fp8<Format>(pair.y).__x << 8) {}
  __host__ __device__ explicit operator __half2() const {
    return __half2(cvt_fp8_to_halfraw(__x & 0xff, Format), cvt_fp8_to_halfraw(__x >> 8, Format));
  }
  __host__ __device__ explicit operator float2() const { return __half22float2(operator __half2()); }
};
template <fp8_interpretation_t Format> struct fp8x4 {
  fp8x4_storage_t __x;
  fp8x4() = default;
  template <class Pair> __host__ __device__ fp8x4(Pair low, Pair high) : __x(fp8x2<Format>(low).__x | unsigned(fp8x2<Format>(high).__x) << 16) {}
  template <class Four> __host__ __device__ explicit fp8x4(Four four) : fp8x4(make_double2(four.x, four.y), make_double2(four.z, four.w)) {}
  __host__ __device__ explicit operator float4() const { return make_float4(part(0), part(8), part(16), part(24)); }

 private:
  __host__ __device__ float part(int at) const { return __half2float(cvt_fp8_to_halfraw(__x >> at & 0xff, Format)); }
};
#define PW_FP8_TYPE(name, ...) using name = __VA_ARGS__;

#endif

PW_FP8_TYPE(fp8_e4m3, fp8<e4m3>)
PW_FP8_TYPE(fp8_e5m2, fp8<e5m2>)
PW_FP8_TYPE(fp8x2_e4m3, fp8x2<e4m3>)
PW_FP8_TYPE(fp8x2_e5m2, fp8x2<e5m2>)
PW_FP8_TYPE(fp8x4_e4m3, fp8x4<e4m3>)
PW_FP8_TYPE(fp8x4_e5m2, fp8x4<e5m2>)
#undef PW_FP8_TYPE

__host__ __device__ inline fp8_storage_t cvt_halfraw_to_fp8(__half_raw raw, saturation_t limit, fp8_interpretation_t format) {
  return cvt_float_to_fp8(__half2float(raw), limit, format);
}
__host__ __device__ inline fp8_storage_t cvt_bfloat16raw_to_fp8(__hip_bfloat16_raw raw, saturation_t limit, fp8_interpretation_t format) {
  return cvt_float_to_fp8(__bfloat162float(raw), limit, format);
}
__host__ __device__ inline fp8x2_storage_t cvt_float2_to_fp8x2(float2 pair, saturation_t limit, fp8_interpretation_t format) {
  return cvt_float_to_fp8(pair.x, limit, format) | cvt_float_to_fp8(pair.y, limit, format) << 8;
}
__host__ __device__ inline __half2_raw cvt_fp8x2_to_halfraw2(fp8x2_storage_t bits, fp8_interpretation_t format) {
  return __half2(cvt_fp8_to_halfraw(bits & 0xff, format), cvt_fp8_to_halfraw(bits >> 8, format));
}

}  // namespace pw
