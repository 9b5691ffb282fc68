// 16-bit floating point: sycl::half, bfloat16, and pairs of them in one word.
#pragma once
#include "rounding.hpp"
#include "vectors.hpp"

namespace pw {

#ifdef PW_STANDARD
// The upper half of a float, rounded to nearest.
struct bfloat16 {
  unsigned short bits;
  bfloat16() = default;
  bfloat16(float value) {
    const unsigned word = sycl::bit_cast<unsigned>(value);
    bits = value != value ? 0x7fff : (word + 0x7fff + (word >> 16 & 1)) >> 16;
  }
  operator float() const { return sycl::bit_cast<float>(unsigned(bits) << 16); }

#define PW_OPERATOR(op)                                                                \
  friend bfloat16 operator op(bfloat16 a, bfloat16 b) { return float(a) op float(b); } \
  bfloat16 &operator op##=(bfloat16 other) { return *this = *this op other; }
  PW_OPERATOR(+) PW_OPERATOR(-) PW_OPERATOR(*) PW_OPERATOR(/)
#undef PW_OPERATOR
};
#else
using bfloat16 = sycl::ext::oneapi::bfloat16;
#endif

template <class T> struct alignas(2) bits_of_one {
  unsigned short x;
  bits_of_one() = default;
  constexpr bits_of_one(unsigned short bits) : x(bits) {}
  bits_of_one(T value) : x(sycl::bit_cast<unsigned short>(value)) {}
  operator T() const { return sycl::bit_cast<T>(x); }
};

template <class T, class = ::pw_global_scope> struct alignas(4) pair {
  T x, y;

#define PW_OPERATOR(op)                                                                   \
  friend pair operator op(pair a, pair b) { return {T(a.x op b.x), T(a.y op b.y)}; }      \
  pair &operator op##=(pair other) { return *this = *this op other; }
  PW_OPERATOR(+) PW_OPERATOR(-) PW_OPERATOR(*) PW_OPERATOR(/)
#undef PW_OPERATOR

  pair() = default;
  pair(T low, T high) : x(low), y(high) {}
  pair operator-() const { return {-x, -y}; }
  friend bool operator==(pair a, pair b) { return a.x == b.x && a.y == b.y; }
  friend bool operator!=(pair a, pair b) { return a.x != b.x && a.y != b.y; }
};

template <class T> struct alignas(4) bits_of_pair {
  unsigned short x, y;
  bits_of_pair() = default;
  constexpr bits_of_pair(unsigned short low, unsigned short high) : x(low), y(high) {}
  bits_of_pair(pair<T> value) : bits_of_pair(bits_of_one<T>(value.x).x, bits_of_one<T>(value.y).x) {}
  operator pair<T>() const { return {sycl::bit_cast<T>(x), sycl::bit_cast<T>(y)}; }
};

using half2 = pair<sycl::half>;
using bfloat16x2 = pair<bfloat16>;
using half_bits = bits_of_one<sycl::half>;
using bfloat16_bits = bits_of_one<bfloat16>;
using half2_bits = bits_of_pair<sycl::half>;
using bfloat16x2_bits = bits_of_pair<bfloat16>;

namespace detail {

// Arguments of another type, such as a float, convert to half unless a bfloat16 stands beside them.
template <class... Ts> using common_16_bit = std::conditional_t<(std::is_same_v<Ts, bfloat16> || ...), bfloat16, sycl::half>;

template <class T, rounding Mode, class From> T narrowed(From value) {
  const float wide = float(value);
  const T nearest(wide);
  if constexpr (Mode == rn) return nearest;
  const float back = float(nearest);
  const unsigned short bits = sycl::bit_cast<unsigned short>(nearest);
  const bool too_far = sycl::fabs(back) > sycl::fabs(wide), too_near = sycl::fabs(back) < sycl::fabs(wide);
  const bool rounds_away = Mode != rz && (Mode == ru) == (wide > 0);
  return sycl::bit_cast<T>((unsigned short)(bits + (rounds_away ? too_near : -too_far)));
}

}  // namespace detail

template <rounding Mode = rn, class From> sycl::half to_half(From value) { return detail::narrowed<sycl::half, Mode>(value); }
template <rounding Mode = rn, class From> bfloat16 to_bfloat16(From value) { return detail::narrowed<bfloat16, Mode>(value); }
inline float half_to_float(sycl::half value) { return value; }
inline float bfloat16_to_float(bfloat16 value) { return value; }

inline half2 make_half2(sycl::half low, sycl::half high) { return {low, high}; }
inline half2 to_half2(float low, float high) { return {low, high}; }
inline half2 to_half2(float both) { return {both, both}; }
inline half2 to_half2(float2 values) { return {values.x, values.y}; }
inline bfloat16x2 make_bfloat16x2(bfloat16 low, bfloat16 high) { return {low, high}; }
inline bfloat16x2 to_bfloat16x2(float low, float high) { return {low, high}; }
inline bfloat16x2 to_bfloat16x2(float both) { return {both, both}; }
inline bfloat16x2 to_bfloat16x2(float2 values) { return {values.x, values.y}; }

template <class T> auto both_halves(T value) { return pair<detail::common_16_bit<T>>(value, value); }
template <class T> float2 to_float2(pair<T> both) { return {float(both.x), float(both.y)}; }
template <class T> float low_float(pair<T> both) { return both.x; }
template <class T> float high_float(pair<T> both) { return both.y; }
template <class T> T low_half(pair<T> both) { return both.x; }
template <class T> T high_half(pair<T> both) { return both.y; }
template <class T> pair<T> swap_halves(pair<T> both) { return {both.y, both.x}; }
template <class T> pair<T> low_twice(pair<T> both) { return {both.x, both.x}; }
template <class T> pair<T> high_twice(pair<T> both) { return {both.y, both.y}; }
template <class T> pair<T> low_halves(pair<T> a, pair<T> b) { return {a.x, b.x}; }
template <class T> pair<T> high_halves(pair<T> a, pair<T> b) { return {a.y, b.y}; }

template <class T> unsigned short as_ushort(T value) { return sycl::bit_cast<unsigned short>(detail::common_16_bit<T>(value)); }
template <class T> short as_short(T value) { return short(as_ushort(value)); }
inline sycl::half as_half(unsigned short bits) { return sycl::bit_cast<sycl::half>(bits); }
inline bfloat16 as_bfloat16(unsigned short bits) { return sycl::bit_cast<bfloat16>(bits); }

// Each operation takes single values or pairs. `a`, `b` and `c` are the 16-bit operands.
#define PW_UNARY(name, expression)                                                                        \
  template <class A> auto half_##name(A first) { using T = detail::common_16_bit<A>; const T a(first); return T(expression); } \
  template <class T> pair<T> half_##name(pair<T> a) { return {half_##name(a.x), half_##name(a.y)}; }
#define PW_BINARY(name, expression)                                                                       \
  template <class A, class B> auto half_##name(A first, B second) {                                       \
    using T = detail::common_16_bit<A, B>;                                                                \
    const T a(first), b(second);                                                                          \
    return T(expression);                                                                                 \
  }                                                                                                       \
  template <class T> pair<T> half_##name(pair<T> a, pair<T> b) { return {half_##name(a.x, b.x), half_##name(a.y, b.y)}; }
#define PW_TERNARY(name, expression)                                                                      \
  template <class A, class B, class C> auto half_##name(A first, B second, C third) {                     \
    using T = detail::common_16_bit<A, B, C>;                                                             \
    const T a(first), b(second), c(third);                                                                \
    return T(expression);                                                                                 \
  }                                                                                                       \
  template <class T> pair<T> half_##name(pair<T> a, pair<T> b, pair<T> c) { return {half_##name(a.x, b.x, c.x), half_##name(a.y, b.y, c.y)}; }
#define PW_COMPARISON(name, test)                                                                                     \
  template <class A, class B> bool half_##name(A first, B second) {                                                   \
    const float a = detail::common_16_bit<A, B>(first), b = detail::common_16_bit<A, B>(second);                      \
    return test;                                                                                                      \
  }                                                                                                                   \
  template <class T> pair<T> half_##name(pair<T> a, pair<T> b) { return {float(half_##name(a.x, b.x)), float(half_##name(a.y, b.y))}; } \
  template <class T> bool both_##name(pair<T> a, pair<T> b) { return half_##name(a.x, b.x) && half_##name(a.y, b.y); }
#define PW_SATURATED(value) sycl::fmin(sycl::fmax(float(value), 0.0f), 1.0f)
#define PW_IN_FLOAT(name) PW_UNARY(name, sycl::name(float(a)))

namespace detail {
inline sycl::half fused(sycl::half a, sycl::half b, sycl::half c) { return sycl::fma(a, b, c); }
inline bfloat16 fused(bfloat16 a, bfloat16 b, bfloat16 c) { return sycl::fma(float(a), float(b), float(c)); }
}  // namespace detail

PW_BINARY(add, a + b) PW_BINARY(sub, a - b) PW_BINARY(mul, a * b) PW_BINARY(div, float(a) / float(b))
PW_BINARY(min, sycl::fmin(float(a), float(b))) PW_BINARY(max, sycl::fmax(float(a), float(b)))
PW_BINARY(add_sat, PW_SATURATED(a + b)) PW_BINARY(sub_sat, PW_SATURATED(a - b)) PW_BINARY(mul_sat, PW_SATURATED(a * b))
PW_TERNARY(fma, detail::fused(a, b, c)) PW_TERNARY(fma_sat, PW_SATURATED(detail::fused(a, b, c)))
PW_TERNARY(fma_relu, sycl::fmax(float(detail::fused(a, b, c)), 0.0f))
PW_UNARY(neg, -a) PW_UNARY(abs, sycl::fabs(float(a))) PW_UNARY(rcp, 1 / float(a))
PW_IN_FLOAT(sqrt) PW_IN_FLOAT(rsqrt) PW_IN_FLOAT(exp) PW_IN_FLOAT(exp2) PW_IN_FLOAT(exp10) PW_IN_FLOAT(log) PW_IN_FLOAT(log2)
PW_IN_FLOAT(log10) PW_IN_FLOAT(sin) PW_IN_FLOAT(cos) PW_IN_FLOAT(tanh) PW_IN_FLOAT(floor) PW_IN_FLOAT(ceil) PW_IN_FLOAT(trunc) PW_IN_FLOAT(rint)
PW_COMPARISON(eq, a == b) PW_COMPARISON(ne, a < b || a > b) PW_COMPARISON(lt, a < b)
PW_COMPARISON(le, a <= b) PW_COMPARISON(gt, a > b) PW_COMPARISON(ge, a >= b)
// These hold for a NaN too.
PW_COMPARISON(equ, !(a < b || a > b)) PW_COMPARISON(neu, a != b) PW_COMPARISON(ltu, !(a >= b))
PW_COMPARISON(leu, !(a > b)) PW_COMPARISON(gtu, !(a <= b)) PW_COMPARISON(geu, !(a < b))
PW_BINARY(min_nan, half_neu(a, a) || half_lt(a, b) ? a : b) PW_BINARY(max_nan, half_neu(a, a) || half_gt(a, b) ? a : b)

#undef PW_IN_FLOAT
#undef PW_SATURATED
#undef PW_COMPARISON
#undef PW_TERNARY
#undef PW_BINARY
#undef PW_UNARY

template <class T> bool half_isnan(T value) { return sycl::isnan(float(value)); }
template <class T> int half_isinf(T value) { return sycl::isinf(float(value)) ? (float(value) < 0 ? -1 : 1) : 0; }

// On integers, the same name means half of the sum.
inline int half_add(int a, int b) { return (a >> 1) + (b >> 1) + (a & b & 1); }

}  // namespace pw
