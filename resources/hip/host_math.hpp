// Mathematical functions that CUDA has for host code too, and HIP only for device code.
#pragma once
#include <hip/hip_runtime.h>
#include <math.h>

#include "platform.hpp"

#ifndef __HIP_PLATFORM_NVIDIA__
namespace pw {
namespace host_math {

inline double sinpi(double x) {
  const double turns = nearbyint(x);
  return (fmod(turns, 2) == 0 ? 1 : -1) * sin(M_PI * (x - turns));
}
inline double cospi(double x) { return sinpi(0.5 - fabs(fmod(x, 2))); }

// Solves rising(x) = y by halving; these functions only check results, so speed matters little.
template <class Function> inline double inverse(Function rising, double y, double least, double most) {
  if (!(y > least && y < most)) return y == least ? -INFINITY : y == most ? INFINITY : NAN;
  for (double low = -40, high = 40;;) {
    const double middle = (low + high) / 2, value = rising(middle);
    if (value == y || middle == low || middle == high) return middle;
    (value < y ? low : high) = middle;
  }
}
inline double erfcinv(double y) { return -inverse([](double x) { return erfc(-x); }, y, 0, 2); }
inline double erfinv(double y) {
  return fabs(y) > 0.5 ? copysign(erfcinv(1 - fabs(y)), y) : inverse([](double x) { return erf(x); }, y, -1, 1);
}

}  // namespace host_math
}  // namespace pw

#define PW_ON_HOST(name, result)                                          \
  PW_FALLBACK __host__ double name(double x) { return result; }           \
  PW_FALLBACK __host__ float name(float x) { return name(double(x)); }    \
  PW_FALLBACK __host__ float name##f(float x) { return name(double(x)); }
PW_ON_HOST(rsqrt, 1 / sqrt(x))
PW_ON_HOST(rcbrt, 1 / cbrt(x))
PW_ON_HOST(sinpi, pw::host_math::sinpi(x))
PW_ON_HOST(cospi, pw::host_math::cospi(x))
PW_ON_HOST(erfinv, pw::host_math::erfinv(x))
PW_ON_HOST(erfcinv, pw::host_math::erfcinv(x))
PW_ON_HOST(normcdf, erfc(-x * M_SQRT1_2) / 2)
PW_ON_HOST(normcdfinv, -M_SQRT2 * pw::host_math::erfcinv(2 * x))
#undef PW_ON_HOST
PW_FALLBACK __host__ void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x), *cosine = cospi(x); }
PW_FALLBACK __host__ void sincospif(float x, float *sine, float *cosine) { *sine = sinpif(x), *cosine = cospif(x); }
#endif
