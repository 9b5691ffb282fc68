// Bessel functions, which SYCL lacks. Each device's own maths library has them.
#pragma once
#include <sycl/sycl.hpp>

#include <math.h>

#if defined(__NVPTX__)
#define PW_FROM_LIBRARY(name) __nv_##name
#elif defined(__SYCL_DEVICE_ONLY__)
#define PW_FROM_LIBRARY(name) __imf_##name
#else
#define PW_FROM_LIBRARY(name) name
#endif

#ifdef __SYCL_DEVICE_ONLY__
#define PW_DECLARE(T, name, parameters) extern "C" SYCL_EXTERNAL T PW_FROM_LIBRARY(name) parameters;
#else
#define PW_DECLARE(T, name, parameters)
#endif

#define PW_BESSEL(T, name, parameters, arguments) \
  PW_DECLARE(T, name, parameters)                 \
  inline T bessel_##name parameters { return PW_FROM_LIBRARY(name) arguments; }
#define PW_BESSELS(T, kind, f)            \
  PW_BESSEL(T, kind##0##f, (T x), (x))    \
  PW_BESSEL(T, kind##1##f, (T x), (x))    \
  PW_BESSEL(T, kind##n##f, (int order, T x), (order, x))

namespace pw {
PW_BESSELS(double, j, )
PW_BESSELS(double, y, )
PW_BESSELS(float, j, f)
PW_BESSELS(float, y, f)
}  // namespace pw

#undef PW_BESSELS
#undef PW_BESSEL
#undef PW_DECLARE
#undef PW_FROM_LIBRARY
