// Short vectors with the layout that the program's data already has: float3 is 12 bytes, where sycl::float3 is 16.
#pragma once
#include <cstddef>

// As a template argument, this makes lookup find operators that the program defines for vectors at global scope.
struct pw_global_scope;

namespace pw {

// Apart from pw's functions, which argument-dependent lookup would otherwise offer beside the program's own.
namespace types {

// For NVIDIA GPUs the compiler splits a struct's copy into narrow pieces, but joins copies of its members into one.
#ifdef __NVPTX__
#define PW_WIDE_COPY(...)                                          \
  template <class = void> constexpr vector &operator=(vector &o) { \
    return *this = vector{__VA_ARGS__};                            \
  }
#else
#define PW_WIDE_COPY(...)
#endif

template <class T, int Size, std::size_t Alignment, class = ::pw_global_scope> struct vector;
template <class T, std::size_t Alignment> struct alignas(Alignment) vector<T, 1, Alignment> { T x; };
template <class T, std::size_t Alignment> struct alignas(Alignment) vector<T, 2, Alignment> { T x, y; PW_WIDE_COPY(o.x, o.y) };
template <class T, std::size_t Alignment> struct alignas(Alignment) vector<T, 3, Alignment> { T x, y, z; };
template <class T, std::size_t Alignment> struct alignas(Alignment) vector<T, 4, Alignment> {
  T x, y, z, w;
  PW_WIDE_COPY(o.x, o.y, o.z, o.w)
};
#undef PW_WIDE_COPY

// The extents of a grid or a work-group. x varies fastest, so it is SYCL's dimension 2.
template <class = ::pw_global_scope> struct dims {
  unsigned x, y, z;
  constexpr dims(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dims(vector<unsigned, 3, 4> from) : x(from.x), y(from.y), z(from.z) {}
  constexpr operator vector<unsigned, 3, 4>() const { return {x, y, z}; }
};

}  // namespace types

using dims = types::dims<>;
using types::vector;

#define PW_VECTOR4(name, T, alignment)  \
  using name = vector<T, 4, alignment>; \
  constexpr name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }
#define PW_VECTORS(name, T)                                             \
  using name##1 = vector<T, 1, sizeof(T)>;                              \
  using name##2 = vector<T, 2, 2 * sizeof(T)>;                          \
  using name##3 = vector<T, 3, sizeof(T)>;                              \
  constexpr name##1 make_##name##1(T x) { return {x}; }                 \
  constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  PW_VECTOR4(name##4, T, (sizeof(T) < 4 ? 4 * sizeof(T) : 16))
#define PW_WIDE_VECTORS(name, T) PW_VECTORS(name, T) PW_VECTOR4(name##4_16a, T, 16) PW_VECTOR4(name##4_32a, T, 32)

// A namespace of their own, for macros that build these names by pasting.
inline namespace vectors {
PW_VECTORS(char, signed char)
PW_VECTORS(uchar, unsigned char)
PW_VECTORS(short, short)
PW_VECTORS(ushort, unsigned short)
PW_VECTORS(int, int)
PW_VECTORS(uint, unsigned)
PW_VECTORS(float, float)
PW_WIDE_VECTORS(long, long)
PW_WIDE_VECTORS(ulong, unsigned long)
PW_WIDE_VECTORS(longlong, long long)
PW_WIDE_VECTORS(ulonglong, unsigned long long)
PW_WIDE_VECTORS(double, double)
}  // namespace vectors

#undef PW_WIDE_VECTORS
#undef PW_VECTORS
#undef PW_VECTOR4

}  // namespace pw
