// Textures and surfaces, sampled by ordinary code so that they work on devices without images.
#pragma once
#include "pitched_memory.hpp"

namespace pw {

enum texture_address_mode { address_mode_wrap, address_mode_clamp, address_mode_mirror, address_mode_border };
enum texture_filter_mode { filter_mode_point, filter_mode_linear };
enum texture_read_mode { read_mode_element_type, read_mode_normalized_float };
enum resource_type { resource_type_array, resource_type_linear = 2, resource_type_pitch_2d };
enum boundary_mode { boundary_mode_zero, boundary_mode_clamp, boundary_mode_trap };

struct resource_desc {
  resource_type resType;
  union {
    struct { image_ptr array; } array;
    struct { void *devPtr; channel_format desc; size_t sizeInBytes; } linear;
    struct { void *devPtr; channel_format desc; size_t width, height, pitchInBytes; } pitch2D;
  } res;
};

struct texture_desc {
  texture_address_mode addressMode[3];
  texture_filter_mode filterMode;
  texture_read_mode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
};

// The address of a detail::texture in device memory.
using texture_handle = unsigned long long;
using surface_handle = unsigned long long;

namespace detail {

struct texture {
  char *texels;
  size_t pitch;
  int size[3];
  channel_format format;
  texture_desc sampling;

  char *address(int byte, int y, int z) const { return texels + (size_t(z) * size[1] + y) * pitch + byte; }

  // The texel that an index stands for, or -1 for the border.
  int locate(int index, int axis) const {
    const int count = size[axis];
    if (unsigned(index) < unsigned(count)) return index;
    const texture_address_mode mode = sampling.addressMode[axis];
    if (mode == address_mode_border) return -1;
    // Only normalised coordinates wrap or mirror.
    if (mode == address_mode_clamp || !sampling.normalizedCoords) return index < 0 ? 0 : count - 1;
    const int period = mode == address_mode_wrap ? count : 2 * count, folded = (index % period + period) % period;
    return folded < count ? folded : period - 1 - folded;
  }

  template <class Channel> Channel channel(const char *texel, int index) const {
    const char *at = texel + index * (format.x / 8);
    if (format.f == channel_float) return format.x == 16 ? Channel(float(*(const sycl::half *)at)) : Channel(*(const float *)at);
    const bool is_signed = format.f == channel_signed;
    const int value = format.x == 8 ? (is_signed ? *(const signed char *)at : *(const unsigned char *)at)
                      : format.x == 16 ? (is_signed ? *(const short *)at : *(const unsigned short *)at) : *(const int *)at;
    if (std::is_integral_v<Channel> || sampling.readMode != read_mode_normalized_float) return Channel(value);
    return Channel(sycl::fmax(-1.0f, float(value) / float((1 << (format.x - is_signed)) - 1)));
  }

  template <class T> T read(int x, int y, int z) const {
    using scalar = typename channels<T>::type;
    const int bytes = int(texel_bytes(format));
    const bool is_border = (x | y | z) < 0;
    if (!is_border && bytes == sizeof(T) && format.x == 8 * sizeof(scalar)) return *(const T *)address(x * bytes, y, z);
    T result{};
    for (int each = 0; each < channels<T>::count && each * format.x < 8 * bytes; each++)
      ((scalar *)&result)[each] = is_border ? scalar(sampling.borderColor[each]) : channel<scalar>(address(x * bytes, y, z), each);
    return result;
  }

  template <class T> T fetch(int x) const { return unsigned(x) < unsigned(size[0]) ? read<T>(x, 0, 0) : T{}; }

  // Samples along the first `Axes` coordinates; the next one, if any, is a layer.
  template <class T, int Axes> T sample(float x, float y, float z, int layer = 0) const {
    using scalar = typename channels<T>::type;
    const bool is_linear = std::is_same_v<scalar, float> && sampling.filterMode == filter_mode_linear;
    const float coordinates[3] = {x, y, z};
    int low[3] = {0, 0, sycl::clamp(layer, 0, size[2] - 1)}, high[3] = {};
    float weight[3] = {};
#pragma unroll
    for (int axis = 0; axis < Axes; axis++) {
      const float scaled = coordinates[axis] * (sampling.normalizedCoords ? float(size[axis]) : 1.0f) - (is_linear ? 0.5f : 0.0f);
      const float whole = sycl::floor(sycl::clamp(scaled, -1e9f, 1e9f));
      low[axis] = locate(int(whole), axis);
      if (!is_linear) continue;
      high[axis] = locate(int(whole) + 1, axis);
      // Texture hardware keeps eight bits of the fraction.
      weight[axis] = sycl::rint((scaled - whole) * 256.0f) / 256.0f;
    }
    if (!is_linear) return read<T>(low[0], low[1], low[2]);
    T blend{};
#pragma unroll
    for (int corner = 0; corner < 1 << Axes; corner++) {
      float share = 1;
      int at[3] = {low[0], low[1], low[2]};
#pragma unroll
      for (int axis = 0; axis < Axes; axis++) {
        if (corner >> axis & 1) at[axis] = high[axis];
        share *= corner >> axis & 1 ? weight[axis] : 1 - weight[axis];
      }
      const T texel = read<T>(at[0], at[1], at[2]);
      for (int each = 0; each < channels<T>::count; each++) ((scalar *)&blend)[each] += share * ((const scalar *)&texel)[each];
    }
    return blend;
  }

  // A surface's x counts bytes. Null if the access falls outside and is not clamped.
  template <class T> T *cell(int byte, int y, int z, boundary_mode mode) const {
    const int last[3] = {int(size[0] * texel_bytes(format) - sizeof(T)), size[1] - 1, size[2] - 1};
    const int inside[3] = {sycl::clamp(byte, 0, last[0]), sycl::clamp(y, 0, last[1]), sycl::clamp(z, 0, last[2])};
    const bool moved = inside[0] != byte || inside[1] != y || inside[2] != z;
    return moved && mode != boundary_mode_clamp ? nullptr : (T *)address(inside[0], inside[1], inside[2]);
  }
};

inline texture texture_of(const resource_desc &resource, const texture_desc &sampling) {
  const auto &[array, linear, pitched] = std::tie(resource.res.array.array, resource.res.linear, resource.res.pitch2D);
  if (resource.resType == resource_type_linear)
    return {(char *)linear.devPtr, 0, {int(std::min<size_t>(linear.sizeInBytes / texel_bytes(linear.desc), 0x7fffffff)), 1, 1}, linear.desc, sampling};
  if (resource.resType == resource_type_pitch_2d)
    return {(char *)pitched.devPtr, pitched.pitchInBytes, {int(pitched.width), int(pitched.height), 1}, pitched.desc, sampling};
  return {(char *)array->data.ptr, array->data.pitch, {int(array->size.width), int(array->size.height), int(array->size.depth)}, array->format, sampling};
}

inline const texture &texture_at(texture_handle handle) { return *reinterpret_cast<const texture *>(handle); }

}  // namespace detail

inline error create_texture(texture_handle *created, const resource_desc *resource, const texture_desc *sampling, const void * = nullptr) {
  const detail::texture described = detail::texture_of(*resource, *sampling);
  void *on_device = nullptr;
  if (const error refusal = malloc_device(&on_device, sizeof described)) return refusal;
  *created = reinterpret_cast<texture_handle>(on_device);
  return pw::memcpy(on_device, &described, sizeof described);
}

inline error create_surface(surface_handle *created, const resource_desc *resource) {
  const texture_desc unused{};
  return create_texture(created, resource, &unused);
}

inline error destroy_texture(texture_handle handle) { return pw::free(reinterpret_cast<void *>(handle)); }
inline error destroy_surface(surface_handle handle) { return destroy_texture(handle); }

template <class T> T fetch_1d(texture_handle from, int x) { return detail::texture_at(from).fetch<T>(x); }
template <class T> T sample_1d(texture_handle from, float x) { return detail::texture_at(from).sample<T, 1>(x, 0, 0); }
template <class T> T sample_2d(texture_handle from, float x, float y) { return detail::texture_at(from).sample<T, 2>(x, y, 0); }
template <class T> T sample_3d(texture_handle from, float x, float y, float z) { return detail::texture_at(from).sample<T, 3>(x, y, z); }
template <class T> T sample_1d_layer(texture_handle from, float x, int layer) { return detail::texture_at(from).sample<T, 1>(x, 0, 0, layer); }
template <class T> T sample_2d_layer(texture_handle from, float x, float y, int layer) { return detail::texture_at(from).sample<T, 2>(x, y, 0, layer); }
template <class T> void fetch_1d(T *result, texture_handle from, int x) { *result = fetch_1d<T>(from, x); }
template <class T> void sample_2d(T *result, texture_handle from, float x, float y) { *result = sample_2d<T>(from, x, y); }

#define PW_SURFACE(name, y, z, ...)                                                                                  \
  template <class T> T name##_read(surface_handle from, __VA_ARGS__, boundary_mode mode = boundary_mode_trap) {      \
    const T *cell = detail::texture_at(from).cell<T>(byte, y, z, mode);                                              \
    return cell ? *cell : T{};                                                                                       \
  }                                                                                                                  \
  template <class T> void name##_read(T *result, surface_handle from, __VA_ARGS__, boundary_mode mode = boundary_mode_trap) { \
    const T *cell = detail::texture_at(from).cell<T>(byte, y, z, mode);                                              \
    *result = cell ? *cell : T{};                                                                                    \
  }                                                                                                                  \
  template <class T> void name##_write(T value, surface_handle to, __VA_ARGS__, boundary_mode mode = boundary_mode_trap) { \
    if (T *cell = detail::texture_at(to).cell<T>(byte, y, z, mode)) *cell = value;                                   \
  }

PW_SURFACE(surface_1d, 0, 0, int byte)
PW_SURFACE(surface_2d, y, 0, int byte, int y)
PW_SURFACE(surface_3d, y, z, int byte, int y, int z)
#undef PW_SURFACE

}  // namespace pw
