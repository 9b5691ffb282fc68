// Complex numbers held in a float2 or a double2.
#pragma once
#include <sycl/sycl.hpp>

#include "vectors.hpp"

namespace pw {

#define PW_COMPLEX(T, C)                                                                                \
  inline T complex_real(C z) { return z.x; }                                                            \
  inline T complex_imag(C z) { return z.y; }                                                            \
  inline T complex_abs(C z) { return sycl::hypot(z.x, z.y); }                                           \
  inline C complex_conj(C z) { return {z.x, -z.y}; }                                                    \
  inline C complex_add(C a, C b) { return {a.x + b.x, a.y + b.y}; }                                     \
  inline C complex_sub(C a, C b) { return {a.x - b.x, a.y - b.y}; }                                     \
  inline C complex_mul(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }             \
  inline C complex_fma(C a, C b, C c) { return complex_add(complex_mul(a, b), c); }                     \
  inline C complex_div(C a, C b) {                                                                      \
    const T scale = 1 / (sycl::fabs(b.x) + sycl::fabs(b.y)); /* Keeps the squares from overflowing. */  \
    const C top{a.x * scale, a.y * scale}, bottom{b.x * scale, b.y * scale};                            \
    const C product = complex_mul(top, complex_conj(bottom));                                           \
    const T inverse = 1 / (bottom.x * bottom.x + bottom.y * bottom.y);                                  \
    return {product.x * inverse, product.y * inverse};                                                  \
  }

PW_COMPLEX(float, float2)
PW_COMPLEX(double, double2)
#undef PW_COMPLEX

inline double2 complex_float_to_double(float2 z) { return {z.x, z.y}; }
inline float2 complex_double_to_float(double2 z) { return {float(z.x), float(z.y)}; }

}  // namespace pw
