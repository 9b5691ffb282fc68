/* Short vectors for C files. They have the layout of those in vectors.hpp, and are those in C++. */
#pragma once

#if defined(__cplusplus) && defined(PW_API_LEVEL)
#include "vectors.hpp"

using pw_dims = pw::dims;
#define PW_C_TYPE(name, T, alignment, ...) using pw_##name = pw::name;
#else
typedef struct { unsigned x, y, z; } pw_dims;
#define PW_C_TYPE(name, T, alignment, ...) typedef struct __attribute__((aligned(alignment))) { T __VA_ARGS__; } pw_##name;
#endif

#define PW_C_VECTOR(name, T, alignment, parameters, ...) \
  PW_C_TYPE(name, T, alignment, __VA_ARGS__)             \
  static inline pw_##name pw_make_##name parameters {    \
    const pw_##name made = {__VA_ARGS__};                \
    return made;                                         \
  }
#define PW_C_VECTORS(name, T)                                   \
  PW_C_VECTOR(name##1, T, sizeof(T), (T x), x)                  \
  PW_C_VECTOR(name##2, T, 2 * sizeof(T), (T x, T y), x, y)      \
  PW_C_VECTOR(name##3, T, sizeof(T), (T x, T y, T z), x, y, z)  \
  PW_C_VECTOR(name##4, T, (sizeof(T) < 4 ? 4 * sizeof(T) : 16), (T x, T y, T z, T w), x, y, z, w)

PW_C_VECTORS(char, signed char)
PW_C_VECTORS(uchar, unsigned char)
PW_C_VECTORS(short, short)
PW_C_VECTORS(ushort, unsigned short)
PW_C_VECTORS(int, int)
PW_C_VECTORS(uint, unsigned)
PW_C_VECTORS(long, long)
PW_C_VECTORS(ulong, unsigned long)
PW_C_VECTORS(longlong, long long)
PW_C_VECTORS(ulonglong, unsigned long long)
PW_C_VECTORS(float, float)
PW_C_VECTORS(double, double)

#undef PW_C_VECTORS
#undef PW_C_VECTOR
#undef PW_C_TYPE
