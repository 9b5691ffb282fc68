// Integer and bit operations at fixed widths, so that arguments convert as they did before.
#pragma once
#include <sycl/sycl.hpp>

namespace pw {

inline int popcount32(unsigned x) { return int(sycl::popcount(x)); }
inline int popcount64(unsigned long long x) { return int(sycl::popcount(x)); }
inline int clz32(int x) { return int(sycl::clz(unsigned(x))); }
inline int clz64(long long x) { return int(sycl::clz((unsigned long long)x)); }
// The position of the lowest set bit, from 1; 0 if there is none.
inline int first_set32(int x) { return __builtin_ffs(x); }
inline int first_set64(long long x) { return __builtin_ffsll(x); }
#ifdef PW_STANDARD
inline unsigned long long reverse_bits64(unsigned long long x) {
  unsigned long long mask = ~0ull;
  for (int width = 32; width > 0; width /= 2) mask ^= mask << width, x = (x >> width & mask) | (x << width & ~mask);
  return x;
}
inline unsigned reverse_bits32(unsigned x) { return unsigned(reverse_bits64(x) >> 32); }
#else
inline unsigned reverse_bits32(unsigned x) { return __builtin_bitreverse32(x); }
inline unsigned long long reverse_bits64(unsigned long long x) { return __builtin_bitreverse64(x); }
#endif

// The position of the `offset`th set bit from `base`, upwards or, if negative, downwards; ~0 if there is none.
inline unsigned nth_set(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  for (int at = int(base), left = offset < 0 ? -offset : offset; at >= 0 && at < 32; at += offset < 0 ? -1 : 1)
    if (mask >> at & 1 && --left == 0) return unsigned(at);
  return ~0u;
}

inline int mul24(int a, int b) { return int(unsigned(int(unsigned(a) << 8) >> 8) * unsigned(int(unsigned(b) << 8) >> 8)); }
inline unsigned umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
#ifdef PW_STANDARD
// Not every implementation has sycl::mul_hi.
inline int mulhi(int a, int b) { return int((long long)a * b >> 32); }
inline unsigned umulhi(unsigned a, unsigned b) { return unsigned((unsigned long long)a * b >> 32); }
inline unsigned long long umul64hi(unsigned long long a, unsigned long long b) {
  const unsigned long long first = (a >> 32) * unsigned(b) + umulhi(unsigned(a), unsigned(b));
  const unsigned long long second = (b >> 32) * unsigned(a) + unsigned(first);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}
inline long long mul64hi(long long a, long long b) { return umul64hi(a, b) - (a < 0 ? b : 0) - (b < 0 ? a : 0); }
#else
inline int mulhi(int a, int b) { return sycl::mul_hi(a, b); }
inline unsigned umulhi(unsigned a, unsigned b) { return sycl::mul_hi(a, b); }
inline long long mul64hi(long long a, long long b) { return sycl::mul_hi(a, b); }
inline unsigned long long umul64hi(unsigned long long a, unsigned long long b) { return sycl::mul_hi(a, b); }
#endif
inline unsigned sad(int a, int b, unsigned sum) { return sum + (a > b ? unsigned(a) - unsigned(b) : unsigned(b) - unsigned(a)); }
inline unsigned usad(unsigned a, unsigned b, unsigned sum) { return sum + (a > b ? a - b : b - a); }
inline int rhadd(int a, int b) { return (a >> 1) + (b >> 1) + ((a | b) & 1); }
inline unsigned urhadd(unsigned a, unsigned b) { return (a >> 1) + (b >> 1) + ((a | b) & 1); }
inline unsigned uhadd(unsigned a, unsigned b) { return (a >> 1) + (b >> 1) + (a & b & 1); }

namespace detail {
constexpr unsigned long long joined(unsigned low, unsigned high) { return (unsigned long long)high << 32 | low; }
}

// Each of the selector's four low nibbles picks one of the eight bytes.
inline unsigned byte_perm(unsigned low, unsigned high, unsigned selector) {
#ifdef __NVPTX__
  return __nvvm_prmt(low, high, selector & 0x7777);
#else
  unsigned result = 0;
  for (int byte = 0; byte < 4; byte++) result |= unsigned(detail::joined(low, high) >> 8 * (selector >> 4 * byte & 7) & 0xff) << 8 * byte;
  return result;
#endif
}

inline unsigned funnelshift_lc(unsigned low, unsigned high, unsigned by) { return unsigned(detail::joined(low, high) << (by < 32 ? by : 32) >> 32); }
inline unsigned funnelshift_rc(unsigned low, unsigned high, unsigned by) { return unsigned(detail::joined(low, high) >> (by < 32 ? by : 32)); }
inline unsigned funnelshift_l(unsigned low, unsigned high, unsigned by) { return funnelshift_lc(low, high, by & 31); }
inline unsigned funnelshift_r(unsigned low, unsigned high, unsigned by) { return funnelshift_rc(low, high, by & 31); }

inline int dp4a(int a, int b, int sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += (signed char)(a >> shift) * (signed char)(b >> shift);
  return sum;
}
inline unsigned dp4a(unsigned a, unsigned b, unsigned sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += (a >> shift & 0xff) * (b >> shift & 0xff);
  return sum;
}

// The two halves of `a` times the lower or the upper two bytes of `b`.
inline int dp2a_lo(int a, int b, int sum) { return sum + short(a) * (signed char)b + (a >> 16) * (signed char)(b >> 8); }
inline unsigned dp2a_lo(unsigned a, unsigned b, unsigned sum) { return sum + (a & 0xffff) * (b & 0xff) + (a >> 16) * (b >> 8 & 0xff); }
inline int dp2a_hi(int a, int b, int sum) { return dp2a_lo(a, b >> 16, sum); }
inline unsigned dp2a_hi(unsigned a, unsigned b, unsigned sum) { return dp2a_lo(a, b >> 16, sum); }

inline int float_as_int(float x) { return sycl::bit_cast<int>(x); }
inline unsigned float_as_uint(float x) { return sycl::bit_cast<unsigned>(x); }
inline float int_as_float(int x) { return sycl::bit_cast<float>(x); }
inline float uint_as_float(unsigned x) { return sycl::bit_cast<float>(x); }
inline long long double_as_longlong(double x) { return sycl::bit_cast<long long>(x); }
inline double longlong_as_double(long long x) { return sycl::bit_cast<double>(x); }
inline int high_word(double x) { return int(double_as_longlong(x) >> 32); }
inline int low_word(double x) { return int(double_as_longlong(x)); }
inline double double_from_words(int high, int low) { return sycl::bit_cast<double>(detail::joined(low, high)); }

}  // namespace pw
