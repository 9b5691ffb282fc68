// Integer and memory intrinsics that HIP lacks on AMD GPUs, or has with other results.
#pragma once
#include <hip/hip_runtime.h>

#include "platform.hpp"

#ifndef __HIP_PLATFORM_NVIDIA__
// HIP's return unsigned, so that `__ffs(0) - 1 < 0` would be false.
__device__ inline int __popc(unsigned bits) PW_PREFERRED { return __builtin_popcount(bits); }
__device__ inline int __popcll(unsigned long long bits) PW_PREFERRED { return __builtin_popcountll(bits); }
__device__ inline int __ffs(int bits) PW_PREFERRED { return __builtin_ffs(bits); }
__device__ inline int __ffs(unsigned bits) PW_PREFERRED { return __builtin_ffs(bits); }
template <class Bits> __device__ inline int __ffs(Bits bits) { return __builtin_ffs(bits); }
__device__ inline int __ffsll(long long bits) PW_PREFERRED { return __builtin_ffsll(bits); }
__device__ inline int __ffsll(unsigned long long bits) PW_PREFERRED { return __builtin_ffsll(bits); }
template <class Bits> __device__ inline int __ffsll(Bits bits) { return __builtin_ffsll(bits); }
__device__ inline unsigned __umul24(unsigned x, unsigned y) PW_PREFERRED { return (x & 0xffffff) * (y & 0xffffff); }

// HIP's averages overflow, and the signed ones give only 0 or 1.
__device__ inline int __hadd(int x, int y) PW_PREFERRED { return (x & y) + ((x ^ y) >> 1); }
__device__ inline int __rhadd(int x, int y) PW_PREFERRED { return (x | y) - ((x ^ y) >> 1); }
__device__ inline unsigned __uhadd(unsigned x, unsigned y) PW_PREFERRED { return (x & y) + ((x ^ y) >> 1); }
__device__ inline unsigned __urhadd(unsigned x, unsigned y) PW_PREFERRED { return (x | y) - ((x ^ y) >> 1); }
// HIP's lets a NaN through.
__device__ inline float __saturatef(float x) PW_PREFERRED { return x > 0 ? (x < 1 ? x : 1) : 0; }

PW_FALLBACK __device__ void __trap() { __builtin_trap(); }
PW_FALLBACK __device__ void __brkpt() { __builtin_debugtrap(); }
// Each step sleeps for 64 clock cycles.
PW_FALLBACK __device__ void __nanosleep(unsigned nanoseconds) {
  for (unsigned steps = (nanoseconds < 1000000 ? nanoseconds : 1000000) / 64; steps > 0; steps--)
    __builtin_amdgcn_s_sleep(1);
}

// The position of the offset-th set bit from `base`, upwards or downwards; all ones if there is none.
PW_FALLBACK __device__ unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) ? base : ~0u;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned at = base; at < 32; at += step)
    if ((mask >> at & 1) && (offset -= step) == 0) return at;
  return ~0u;
}

namespace pw {
template <class Word, class Parts> __device__ inline Word as_word(const Parts &parts) {
  Word word;
  __builtin_memcpy(&word, &parts, sizeof word);
  return word;
}
}  // namespace pw
#define PW_DOT_PRODUCTS(Word, Half, Byte, Halves, Bytes)                                                     \
  PW_FALLBACK __device__ Word __dp4a(Word x, Word y, Word sum) {                                             \
    for (int at = 0; at < 32; at += 8) sum += unsigned(Byte(x >> at) * Byte(y >> at));                       \
    return sum;                                                                                              \
  }                                                                                                          \
  PW_FALLBACK __device__ Word __dp2a_lo(Word x, Word y, Word sum) {                                          \
    return unsigned(sum) + Half(x) * Byte(y) + Half(x >> 16) * Byte(y >> 8);                                 \
  }                                                                                                          \
  PW_FALLBACK __device__ Word __dp2a_hi(Word x, Word y, Word sum) { return __dp2a_lo(x, y >> 16, sum); }     \
  PW_FALLBACK __device__ Word __dp4a(Bytes x, Bytes y, Word sum) {                                           \
    return __dp4a(pw::as_word<Word>(x), pw::as_word<Word>(y), sum);                            \
  }                                                                                                          \
  PW_FALLBACK __device__ Word __dp2a_lo(Halves x, Bytes y, Word sum) {                                       \
    return __dp2a_lo(pw::as_word<Word>(x), pw::as_word<Word>(y), sum);                         \
  }                                                                                                          \
  PW_FALLBACK __device__ Word __dp2a_hi(Halves x, Bytes y, Word sum) {                                       \
    return __dp2a_hi(pw::as_word<Word>(x), pw::as_word<Word>(y), sum);                         \
  }
PW_DOT_PRODUCTS(int, int16_t, int8_t, short2, char4)
PW_DOT_PRODUCTS(unsigned, uint16_t, uint8_t, ushort2, uchar4)
#undef PW_DOT_PRODUCTS

// Cache hints. Loads that must pass the nearest cache, to see what other blocks wrote, are volatile.
template <class Value> __device__ inline Value __ldca(const Value *from) { return *from; }
template <class Value> __device__ inline Value __ldcs(const Value *from) { return *from; }
template <class Value> __device__ inline Value __ldlu(const Value *from) { return *from; }
template <class Value> __device__ inline Value __ldcv(const Value *from) {
  typedef char bytes __attribute__((vector_size(sizeof(Value)), may_alias));
  const bytes loaded = *(const volatile bytes *)from;
  Value value;
  __builtin_memcpy((void *)&value, &loaded, sizeof value);
  return value;
}
template <class Value> __device__ inline Value __ldcg(const Value *from) { return __ldcv(from); }
template <class Value, class Given> __device__ inline void __stwb(Value *to, Given value) { *to = value; }
template <class Value, class Given> __device__ inline void __stcg(Value *to, Given value) { *to = value; }
template <class Value, class Given> __device__ inline void __stcs(Value *to, Given value) { *to = value; }
template <class Value, class Given> __device__ inline void __stwt(Value *to, Given value) { *to = value; }
#endif
