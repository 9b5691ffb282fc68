// Arithmetic and conversions with a chosen rounding. Each rounds to nearest, finds the sign of its error exactly,
// and moves one step if that went the wrong way. None is fused with a neighbouring operation.
#pragma once
#include <sycl/sycl.hpp>

#include <cmath>
#include <limits>

namespace pw {

// To nearest even, towards zero, up and down.
enum rounding { rn, rz, ru, rd };

namespace detail {

// `error` has the sign of the exact value less `nearest`.
template <rounding Mode, class T, class Error> T rounded(T nearest, Error error) {
  constexpr T infinite = std::numeric_limits<T>::infinity();
  if (error > 0 && (Mode == ru || (Mode == rz && nearest < 0))) return sycl::nextafter(nearest, infinite);
  if (error < 0 && (Mode == rd || (Mode == rz && nearest > 0))) return sycl::nextafter(nearest, -infinite);
  return nearest;
}

template <rounding Mode, class T> T add(T a, T b) {
#pragma clang fp contract(off) reassociate(off)
  const T sum = a + b, part = sum - a;
  if (Mode == rd && sum == 0) return sycl::signbit(a) || sycl::signbit(b) ? -T(0) : T(0);
  return rounded<Mode>(sum, sycl::isinf(sum) && sycl::isfinite(a) && sycl::isfinite(b) ? -sum : (a - (sum - part)) + (b - part));
}

// A value as fraction * 2^exponent. Errors are found among fractions, where they cannot underflow.
template <class T> struct split {
  int exponent = 0;
  T fraction;
  explicit split(T x) : fraction(std::frexp(x, &exponent)) {}
};

template <rounding Mode, class T> T multiply(T a, T b) {
#pragma clang fp contract(off) reassociate(off)
  const T product = a * b;
  const split<T> x(a), y(b);
  return rounded<Mode>(product, sycl::fma(x.fraction, y.fraction, -std::ldexp(product, -x.exponent - y.exponent)));
}

template <rounding Mode, class T> T divide(T a, T b) {
  const T quotient = a / b;
  const split<T> x(a), y(b);
  const T rest = sycl::fma(-std::ldexp(quotient, y.exponent - x.exponent), y.fraction, x.fraction);
  return rounded<Mode>(quotient, b < 0 ? -rest : rest);
}

template <rounding Mode, class T> T root(T x) {
  const T nearest = sycl::sqrt(x);
  const split<T> y(nearest);
  return rounded<Mode>(nearest, sycl::fma(-y.fraction, y.fraction, std::ldexp(x, -2 * y.exponent)));
}

// Saturates. A NaN gives 0 from a float to 32 bits or fewer, and the top bit alone otherwise.
template <class Integer, rounding Mode, class T> Integer to_integer(T x) {
  using limits = std::numeric_limits<Integer>;
  const T whole = Mode == rn ? sycl::rint(x) : Mode == rz ? sycl::trunc(x) : Mode == ru ? sycl::ceil(x) : sycl::floor(x);
  if (sycl::isnan(x)) return sizeof(T) == 4 && sizeof(Integer) <= 4 ? 0 : Integer(1ull << (8 * sizeof(Integer) - 1));
  return whole >= T(limits::max()) ? limits::max() : whole <= T(limits::min()) ? limits::min() : Integer(whole);
}

template <class T, rounding Mode, class Integer> T from_integer(Integer x) {
  const T nearest = T(x);
  if constexpr (Mode == rn || sizeof(T) > sizeof(Integer)) return nearest;
  if (nearest >= T(std::numeric_limits<Integer>::max())) return rounded<Mode>(nearest, -1);
  return rounded<Mode>(nearest, int(x > Integer(nearest)) - int(x < Integer(nearest)));
}

}  // namespace detail

#define PW_CONVERSIONS(T, name, Integer)                                                                          \
  template <rounding Mode> Integer T##_to_##name(T x) { return detail::to_integer<Integer, Mode>(x); }            \
  template <rounding Mode> T name##_to_##T(Integer x) { return detail::from_integer<T, Mode>(x); }
#define PW_ROUNDED(T)                                                                     \
  template <rounding Mode> T T##_add(T a, T b) { return detail::add<Mode>(a, b); }        \
  template <rounding Mode> T T##_sub(T a, T b) { return detail::add<Mode>(a, -b); }       \
  template <rounding Mode> T T##_mul(T a, T b) { return detail::multiply<Mode>(a, b); }   \
  template <rounding Mode> T T##_div(T a, T b) { return detail::divide<Mode>(a, b); }     \
  template <rounding Mode> T T##_rcp(T x) { return detail::divide<Mode>(T(1), x); }       \
  template <rounding Mode> T T##_sqrt(T x) { return detail::root<Mode>(x); }              \
  inline T T##_fma(T a, T b, T c) { return sycl::fma(a, b, c); }                          \
  PW_CONVERSIONS(T, short, short) PW_CONVERSIONS(T, ushort, unsigned short)               \
  PW_CONVERSIONS(T, int, int) PW_CONVERSIONS(T, uint, unsigned)                           \
  PW_CONVERSIONS(T, ll, long long) PW_CONVERSIONS(T, ull, unsigned long long)

PW_ROUNDED(float)
PW_ROUNDED(double)
#undef PW_ROUNDED
#undef PW_CONVERSIONS

inline float float_rsqrt(float x) { return float(1 / sycl::sqrt(double(x))); }
template <rounding Mode> float double_to_float(double x) { return detail::rounded<Mode>(float(x), x - double(float(x))); }

// The product is exact in a double, and two roundings in one direction equal one.
template <rounding Mode> float float_fma_rounded(float a, float b, float c) {
  return double_to_float<Mode>(detail::add<Mode>(double(a) * b, double(c)));
}

}  // namespace pw
