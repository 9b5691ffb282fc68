// Arithmetic with a stated rounding mode. On AMD GPUs HIP lacks the directed modes, and lets the compiler fuse
// __fmul_rn with __fadd_rn, which CUDA never does.
#pragma once
#include <hip/hip_runtime.h>

#include "platform.hpp"

#ifndef __HIP_PLATFORM_NVIDIA__
namespace pw {
namespace rounding {

enum mode { rn, rz, ru, rd };

// Corrects a result that was rounded to nearest. `excess` has the sign of the exact result less `nearest`.
template <mode Mode, class Real> __device__ inline Real directed(Real nearest, Real excess) {
  const bool up = excess > 0 && (Mode == ru || (Mode == rz && nearest < 0));
  const bool down = excess < 0 && (Mode == rd || (Mode == rz && nearest > 0));
  return up || down ? std::nextafter(nearest, Real(up ? INFINITY : -INFINITY)) : nearest;
}

template <mode Mode, class Real> __device__ inline Real add(Real x, Real y) {
#pragma clang fp contract(off)
  const Real sum = x + y;
  if (Mode == rn || !std::isfinite(x) || !std::isfinite(y)) return sum;
  if (Mode == rd && sum == 0) return std::signbit(x) || std::signbit(y) ? -Real(0) : Real(0);
  return directed<Mode>(sum, std::fabs(x) >= std::fabs(y) ? y - (sum - x) : x - (sum - y));
}
template <mode Mode, class Real> __device__ inline Real sub(Real x, Real y) { return add<Mode>(x, -y); }

// The residues are taken of the mantissas, where they can neither overflow nor underflow.
template <mode Mode, class Real> __device__ inline Real mul(Real x, Real y) {
#pragma clang fp contract(off)
  const Real product = x * y;
  if (Mode == rn || !std::isfinite(x) || !std::isfinite(y)) return product;
  int x_scale, y_scale;
  x = std::frexp(x, &x_scale), y = std::frexp(y, &y_scale);
  return directed<Mode>(product, std::fma(x, y, -std::ldexp(product, -x_scale - y_scale)));
}
template <mode Mode, class Real> __device__ inline Real div(Real x, Real y) {
  const Real quotient = x / y;
  if (!std::isfinite(x) || !std::isfinite(y) || y == 0) return quotient;
  int x_scale, y_scale;
  x = std::frexp(x, &x_scale), y = std::frexp(y, &y_scale);
  return directed<Mode>(quotient, y * std::fma(-std::ldexp(quotient, y_scale - x_scale), y, x));
}
template <mode Mode, class Real> __device__ inline Real root(Real x) {
  const Real nearest = std::sqrt(x);
  if (Mode == rn || !std::isfinite(x) || x <= 0) return nearest;
  int scale;
  const Real mantissa = std::frexp(nearest, &scale);
  return directed<Mode>(nearest, std::fma(-mantissa, mantissa, std::ldexp(x, -2 * scale)));
}

// The product of two floats is exact in a double, and rounding twice in one direction equals rounding once.
template <mode Mode> __device__ inline float fused(float x, float y, float z) {
  const double wide = add<Mode>(double(x) * y, double(z));
  const float nearest = float(wide);
  return directed<Mode>(nearest, float(wide > nearest) - float(wide < nearest));
}

}  // namespace rounding
}  // namespace pw

#define PW_BINARY(name, operation, mode, Real) \
  __device__ inline Real name##_##mode(Real x, Real y) PW_PREFERRED { return pw::rounding::operation<pw::rounding::mode>(x, y); }
#define PW_EVERY_MODE(prefix, mode, Real)        \
  PW_BINARY(__##prefix##add, add, mode, Real)    \
  PW_BINARY(__##prefix##sub, sub, mode, Real)    \
  PW_BINARY(__##prefix##mul, mul, mode, Real)    \
  __device__ inline Real __##prefix##sqrt_##mode(Real x) PW_PREFERRED { return pw::rounding::root<pw::rounding::mode>(x); }
#define PW_DIRECTED(prefix, mode, Real)          \
  PW_EVERY_MODE(prefix, mode, Real)              \
  PW_BINARY(__##prefix##div, div, mode, Real)    \
  __device__ inline Real __##prefix##rcp_##mode(Real x) PW_PREFERRED { return __##prefix##div_##mode(1, x); }
#define PW_MODE(mode)                                                                \
  PW_DIRECTED(f, mode, float)                                                        \
  PW_DIRECTED(d, mode, double)                                                       \
  __device__ inline float __fmaf_##mode(float x, float y, float z) PW_PREFERRED {    \
    return pw::rounding::fused<pw::rounding::mode>(x, y, z);                         \
  }                                                                                  \
  PW_FALLBACK __device__ float __fmaf_ieee_##mode(float x, float y, float z) { return __fmaf_##mode(x, y, z); }
PW_EVERY_MODE(f, rn, float)
PW_EVERY_MODE(d, rn, double)
PW_MODE(rz)
PW_MODE(ru)
PW_MODE(rd)
#undef PW_MODE
#undef PW_DIRECTED
#undef PW_EVERY_MODE
#undef PW_BINARY

PW_FALLBACK __device__ float __fmaf_ieee_rn(float x, float y, float z) { return std::fma(x, y, z); }
__device__ inline float __frsqrt_rn(float x) PW_PREFERRED { return float(1 / std::sqrt(double(x))); }
#endif
