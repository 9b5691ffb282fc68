// CUDA's operations on two 16-bit or four 8-bit integers in one word, and its three-way minima and maxima.
#pragma once
#include <hip/hip_runtime.h>
#include <limits>

#include "platform.hpp"

#ifndef __HIP_PLATFORM_NVIDIA__
namespace pw {
namespace packed {

// Applies `operation` to each part of the words, widened to int.
template <class Part, class Operation>
__host__ __device__ inline unsigned each(Operation operation, unsigned first, unsigned second, unsigned third = 0) {
  constexpr int bits = 8 * sizeof(Part);
  unsigned result = 0;
  for (int at = 0; at < 32; at += bits)
    result |= (operation(Part(first >> at), Part(second >> at), Part(third >> at)) & (~0u >> (32 - bits))) << at;
  return result;
}
template <class Number> __host__ __device__ inline Number least(Number x, Number y) { return x < y ? x : y; }
template <class Number> __host__ __device__ inline Number most(Number x, Number y) { return x > y ? x : y; }
template <class Part> __host__ __device__ inline int saturated(int x) {
  return most<int>(std::numeric_limits<Part>::min(), least<int>(x, std::numeric_limits<Part>::max()));
}

}  // namespace packed
}  // namespace pw

#define PW_PARTS(Part, result, ...)                                                                \
  using namespace pw::packed;                                                                      \
  using part = Part;                                                                               \
  return each<part>([](int x, int y, int z) { return (void)x, (void)y, (void)z, int(result); }, __VA_ARGS__);
#define PW_UNARY(name, Part, result) \
  PW_FALLBACK __device__ unsigned name(unsigned first) { PW_PARTS(Part, result, first, 0) }
#define PW_BINARY(name, Part, result) \
  PW_FALLBACK __host__ __device__ unsigned name(unsigned first, unsigned second) { PW_PARTS(Part, result, first, second) }
#define PW_COMPARE(name, Part, result) PW_BINARY(__vcmp##name, Part, -int(result)) PW_BINARY(__vset##name, Part, result)
#define PW_SIGNEDNESS(sign, count, Part)                                         \
  PW_COMPARE(gt##sign##count, Part, x > y)                                       \
  PW_COMPARE(ge##sign##count, Part, x >= y)                                      \
  PW_COMPARE(lt##sign##count, Part, x < y)                                       \
  PW_COMPARE(le##sign##count, Part, x <= y)                                      \
  PW_BINARY(__vadd##sign##s##count, Part, saturated<part>(x + y))                \
  PW_BINARY(__vsub##sign##s##count, Part, saturated<part>(x - y))                \
  PW_BINARY(__vavg##sign##count, Part, (x + y + (x + y >= 0)) >> 1)              \
  PW_BINARY(__vmax##sign##count, Part, most(x, y))                               \
  PW_BINARY(__vmin##sign##count, Part, least(x, y))                              \
  PW_BINARY(__vabsdiff##sign##count, Part, most(x - y, y - x))                   \
  PW_FALLBACK __device__ unsigned __vsad##sign##count(unsigned first, unsigned second) { \
    unsigned parts = __vabsdiff##sign##count(first, second), sum = 0;            \
    for (; parts != 0; parts >>= 32 / count) sum += parts & (~0u >> (32 - 32 / count)); \
    return sum;                                                                  \
  }
#define PW_COUNT(count, Signed, Unsigned)                          \
  PW_SIGNEDNESS(s, count, Signed)                                  \
  PW_SIGNEDNESS(u, count, Unsigned)                                \
  PW_COMPARE(eq##count, Unsigned, x == y)                          \
  PW_COMPARE(ne##count, Unsigned, x != y)                          \
  PW_BINARY(__vadd##count, Unsigned, x + y)                        \
  PW_BINARY(__vsub##count, Unsigned, x - y)                        \
  PW_BINARY(__vhaddu##count, Unsigned, (x + y) >> 1)               \
  PW_UNARY(__vabs##count, Signed, most(x, -x))                     \
  PW_UNARY(__vabsss##count, Signed, saturated<part>(most(x, -x)))  \
  PW_UNARY(__vneg##count, Signed, -x)                              \
  PW_UNARY(__vnegss##count, Signed, saturated<part>(-x))
PW_COUNT(2, int16_t, uint16_t)
PW_COUNT(4, int8_t, uint8_t)

#define PW_TERNARY(name, Part, result)                                                        \
  PW_FALLBACK __host__ __device__ unsigned name(unsigned first, unsigned second, unsigned third) { \
    PW_PARTS(Part, result, first, second, third)                                              \
  }
#define PW_WORDS(name, Word, result, ...) \
  PW_FALLBACK __host__ __device__ Word name(Word x, Word y, ##__VA_ARGS__) { using namespace pw::packed; return result; }
#define PW_EXTREME_OF(name, pick, wins, sign, Word, Part)                                          \
  PW_WORDS(__vi##name##3_##sign##32, Word, pick(pick(x, y), z), Word z)                            \
  PW_WORDS(__viadd##name##_##sign##32, Word, pick(Word(unsigned(x) + y), z), Word z)               \
  PW_WORDS(__vib##name##_##sign##32, Word, (*is_first = x wins y, pick(x, y)), bool *is_first)     \
  PW_TERNARY(__vi##name##3_##sign##16x2, Part, pick(pick(x, y), z))                                \
  PW_TERNARY(__viadd##name##_##sign##16x2, Part, pick<int>(part(x + y), z))                        \
  PW_WORDS(__vib##name##_##sign##16x2, unsigned,                                                   \
           (*high = Part(x >> 16) wins Part(y >> 16), *low = Part(x) wins Part(y), __v##name##sign##2(x, y)), \
           bool *high, bool *low)
#define PW_EXTREME(name, pick, wins)                                                       \
  PW_EXTREME_OF(name, pick, wins, s, int, int16_t)                                         \
  PW_EXTREME_OF(name, pick, wins, u, unsigned, uint16_t)                                   \
  PW_WORDS(__vi##name##_s32_relu, int, most(pick(x, y), 0))                                \
  PW_WORDS(__vi##name##3_s32_relu, int, most(__vi##name##3_s32(x, y, z), 0), int z)        \
  PW_WORDS(__viadd##name##_s32_relu, int, most(__viadd##name##_s32(x, y, z), 0), int z)    \
  PW_BINARY(__vi##name##_s16x2_relu, int16_t, most(pick(x, y), 0))                         \
  PW_TERNARY(__vi##name##3_s16x2_relu, int16_t, most(pick(pick(x, y), z), 0))              \
  PW_TERNARY(__viadd##name##_s16x2_relu, int16_t, most(pick<int>(part(x + y), z), 0))
PW_EXTREME(max, most, >=)
PW_EXTREME(min, least, <=)

#undef PW_EXTREME
#undef PW_EXTREME_OF
#undef PW_WORDS
#undef PW_TERNARY
#undef PW_COUNT
#undef PW_SIGNEDNESS
#undef PW_COMPARE
#undef PW_BINARY
#undef PW_UNARY
#undef PW_PARTS
#endif
