// Maths that SYCL lacks, or whose SYCL form refuses arguments of mixed types.
#pragma once
#include <sycl/sycl.hpp>

#include <cmath>
#include <limits>

namespace pw {

// Plain overloads, so that calls convert their arguments as before and the program's own overloads sit beside them.
#define PW_INTEGER_MIN_MAX(Result, A, B)                                                        \
  constexpr Result min(A a, B b) { return (Result)b < (Result)a ? (Result)b : (Result)a; }      \
  constexpr Result max(A a, B b) { return (Result)a < (Result)b ? (Result)b : (Result)a; }
#define PW_MIN_MAX(T)                                    \
  PW_INTEGER_MIN_MAX(T, T, T)                            \
  PW_INTEGER_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  PW_INTEGER_MIN_MAX(unsigned T, T, unsigned T)          \
  PW_INTEGER_MIN_MAX(unsigned T, unsigned T, T)
#define PW_REAL_MIN_MAX(Result, A, B)                                      \
  inline Result min(A a, B b) { return std::fmin(Result(a), Result(b)); }  \
  inline Result max(A a, B b) { return std::fmax(Result(a), Result(b)); }

PW_MIN_MAX(int)
PW_MIN_MAX(long)
PW_MIN_MAX(long long)
PW_REAL_MIN_MAX(float, float, float)
PW_REAL_MIN_MAX(double, double, double)
PW_REAL_MIN_MAX(double, float, double)
PW_REAL_MIN_MAX(double, double, float)
#undef PW_REAL_MIN_MAX
#undef PW_MIN_MAX
#undef PW_INTEGER_MIN_MAX

constexpr unsigned umin(unsigned a, unsigned b) { return min(a, b); }
constexpr unsigned umax(unsigned a, unsigned b) { return max(a, b); }
constexpr long long llmin(long long a, long long b) { return min(a, b); }
constexpr long long llmax(long long a, long long b) { return max(a, b); }
constexpr unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
constexpr unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

template <class T> constexpr T infinity = std::numeric_limits<T>::infinity();
template <class T> constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();
template <class T> constexpr T largest = std::numeric_limits<T>::max();
template <class T> constexpr T smallest = std::numeric_limits<T>::denorm_min();
template <class T> constexpr T pi = T(3.14159265358979323846);
template <class T> constexpr T sqrt_two = T(1.41421356237309504880);
template <class T> constexpr T sqrt_half = T(0.70710678118654752440);
template <class T> constexpr T ln2 = T(0.69314718055994530942);
template <class T> constexpr T log2_e = T(1.44269504088896340736);

inline double quiet_nan(const char *) { return not_a_number<double>; }
inline float quiet_nanf(const char *) { return not_a_number<float>; }

// NVIDIA's fast functions have the error that the program was written for. Other devices' `native` ones can be far
// less exact, so they get the full functions.
#ifdef __NVPTX__
namespace fast = sycl::native;
inline float fast_divide(float a, float b) { return __nvvm_div_approx_f(a, b); }
inline float fast_pow(float x, float y) { return fast::exp2(y * fast::log2(x)); }
inline float fast_tanh(float x) { return sycl::ext::oneapi::experimental::native::tanh(x); }
#else
namespace fast = sycl;
inline float fast_divide(float a, float b) { return a / b; }
inline float fast_pow(float x, float y) { return sycl::powr(x, y); }
inline float fast_tanh(float x) { return sycl::tanh(x); }
#endif

inline float fast_exp(float x) { return fast::exp(x); }
inline float fast_exp2(float x) { return fast::exp2(x); }
inline float fast_exp10(float x) { return fast::exp10(x); }
inline float fast_log(float x) { return fast::log(x); }
inline float fast_log2(float x) { return fast::log2(x); }
inline float fast_log10(float x) { return fast::log10(x); }
inline float fast_sin(float x) { return fast::sin(x); }
inline float fast_cos(float x) { return fast::cos(x); }
inline float fast_tan(float x) { return fast::tan(x); }
inline void fast_sincos(float x, float *sine, float *cosine) { *sine = fast_sin(x), *cosine = fast_cos(x); }
inline float divide(float a, float b) { return a / b; }
inline float saturate(float x) { return x > 0 ? sycl::fmin(x, 1.0f) : 0.0f; }

inline float powf(float base, float exponent) {
#if defined(PW_FAST_MATH) && defined(__NVPTX__)
  return __builtin_constant_p(exponent) && exponent == 2 ? base * base : fast_pow(base, exponent);
#else
  return std::pow(base, exponent);
#endif
}

// A whole exponent keeps the base's type, where the C++ library would compute in double.
template <class Base, class Exponent> auto pow(Base base, Exponent exponent) {
  if constexpr (std::is_floating_point_v<Base> && std::is_same_v<Exponent, int>) {
    return exponent == 2 ? base * base : sycl::pown(base, exponent);
  } else if constexpr (std::is_same_v<Base, float> && std::is_same_v<Exponent, float>) {
    return pw::powf(base, exponent);
  } else {
    using std::pow;
    return pow(base, exponent);
  }
}

namespace detail {

// Solves erfc(x) = y for y in (0, 1], by Newton's method on the logarithm.
template <class T> T inverse_erfc_tail(T y) {
  const T t = sycl::sqrt(T(-2) * sycl::log(y / 2));
  T x = sqrt_half<T> * (t - (T(2.30753) + T(0.27061) * t) / (1 + t * (T(0.99229) + T(0.04481) * t)));
  for (int step = 0; step < 4; step++) {
    const T value = sycl::erfc(x);
    x += sycl::log(value / y) * value / (T(1.12837916709551257390) * sycl::exp(-x * x));
  }
  return x;
}

template <class T> T inverse_erf(T y) {
  if (sycl::fabs(y) > T(0.5)) return sycl::fabs(y) == 1 ? y * infinity<T> : sycl::copysign(inverse_erfc_tail(1 - sycl::fabs(y)), y);
  T x = y * T(0.88622692545275801365);
  for (int step = 0; step < 5; step++) x -= (sycl::erf(x) - y) / (T(1.12837916709551257390) * sycl::exp(-x * x));
  return x;
}

template <class T> T inverse_erfc(T y) { return y == 0 ? infinity<T> : y < T(0.5) ? inverse_erfc_tail(y) : inverse_erf(1 - y); }

template <class T> T scaled_erfc(T x) {
  if (x < 4) return sycl::exp(x * x) * sycl::erfc(x);
  T fraction = x;
  for (int term = 40; term > 0; term--) fraction = x + T(0.5) * T(term) / fraction;
  return T(0.56418958354775628695) / fraction;
}

}  // namespace detail

// Defines name(double), name(float) and namef(float). An integer argument counts as a double.
#define PW_UNARY(name, expression)                                                                     \
  inline double name(double x) { using T [[maybe_unused]] = double; return expression; }               \
  inline float name##f(float x) { using T [[maybe_unused]] = float; return expression; }               \
  template <class T, std::enable_if_t<std::is_same_v<T, float>, int> = 0> float name(T x) { return name##f(x); }

PW_UNARY(rsqrt, sycl::rsqrt(x))
PW_UNARY(rcbrt, 1 / sycl::cbrt(x))
PW_UNARY(sinpi, sycl::sinpi(x))
PW_UNARY(cospi, sycl::cospi(x))
PW_UNARY(exp10, sycl::exp10(x))
PW_UNARY(normcdf, T(0.5) * sycl::erfc(-x * sqrt_half<T>))
PW_UNARY(normcdfinv, -sqrt_two<T> * detail::inverse_erfc(2 * x))
PW_UNARY(erfinv, detail::inverse_erf(x))
PW_UNARY(erfcinv, detail::inverse_erfc(x))
PW_UNARY(erfcx, detail::scaled_erfc(x))
#undef PW_UNARY

#define PW_SEVERAL(T, f)                                                                                              \
  inline void sincos##f(T x, T *sine, T *cosine) { *sine = sycl::sin(x), *cosine = sycl::cos(x); }                    \
  inline void sincospi##f(T x, T *sine, T *cosine) { *sine = sycl::sinpi(x), *cosine = sycl::cospi(x); }              \
  inline T rhypot##f(T a, T b) { return 1 / sycl::hypot(a, b); }                                                      \
  inline T norm3d##f(T a, T b, T c) { return sycl::hypot(sycl::hypot(a, b), c); }                                     \
  inline T rnorm3d##f(T a, T b, T c) { return 1 / norm3d##f(a, b, c); }                                               \
  inline T norm4d##f(T a, T b, T c, T d) { return sycl::hypot(sycl::hypot(a, b), sycl::hypot(c, d)); }                \
  inline T rnorm4d##f(T a, T b, T c, T d) { return 1 / norm4d##f(a, b, c, d); }                                       \
  inline long lround##f(T x) { return long(sycl::round(x)); }                                                         \
  inline long lrint##f(T x) { return long(sycl::rint(x)); }                                                           \
  inline long long llround##f(T x) { return (long long)sycl::round(x); }                                              \
  inline long long llrint##f(T x) { return (long long)sycl::rint(x); }                                                \
  inline T nearbyint##f(T x) { return sycl::rint(x); }

PW_SEVERAL(double, )
PW_SEVERAL(float, f)
#undef PW_SEVERAL

inline void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
inline void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }

}  // namespace pw
