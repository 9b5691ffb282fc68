// Textures that are global variables, bound to memory by the host.
#pragma once
#include "globals.hpp"
#include "textures.hpp"

namespace pw {

enum : int { texture_type_1d = 1, texture_type_2d, texture_type_3d, texture_type_1d_layered = 0xf1, texture_type_2d_layered };

template <class T, int Type = texture_type_1d, texture_read_mode Mode = read_mode_element_type> struct texture_reference {
  static constexpr int count = detail::channels<T>::count;
  using as_float = std::conditional_t<count == 1, float, vector<float, count, count * sizeof(float)>>;
  using texel = std::conditional_t<Mode == read_mode_normalized_float, as_float, T>;
  detail::texture bound;
};

struct texture_settings {
  int normalized = 0;
  texture_filter_mode filterMode = filter_mode_point;
  texture_address_mode addressMode[3] = {address_mode_clamp, address_mode_clamp, address_mode_clamp};
  channel_format channelDesc{};
  resource_desc resource{};
  bool is_bound = false;
};

// Gives the host a texture's settings, as in `pw::settings_of(name)->normalized = true`, and sends the change to
// the device at the end of the statement.
template <class T, int Type, texture_read_mode Mode> class settings_of {
 public:
  explicit settings_of(const device_global<texture_reference<T, Type, Mode>> &texture) : texture_(texture) {}

  texture_settings *operator->() const {
    static std::map<const void *, texture_settings> all;
    const auto [found, is_new] = all.try_emplace(&texture_);
    if (is_new) found->second.channelDesc = make_channel_format<T>();
    return &found->second;
  }

  ~settings_of() {
    const texture_settings &now = *operator->();
    if (!now.is_bound) return;
    const texture_desc sampling{{now.addressMode[0], now.addressMode[1], now.addressMode[2]}, now.filterMode, Mode, 0, {}, now.normalized, 0};
    const detail::texture described = detail::texture_of(now.resource, sampling);
    memcpy_to_global(texture_, &described, sizeof described);
  }

  error bind(const resource_desc &resource, size_t *offset = nullptr) const {
    if (offset) *offset = 0;
    return (*this)->resource = resource, (*this)->is_bound = true, success;
  }

 private:
  const device_global<texture_reference<T, Type, Mode>> &texture_;
};

template <class Texture> error bind_texture(size_t *offset, const Texture &texture, const void *memory, channel_format format, size_t bytes = ~0u) {
  resource_desc resource{resource_type_linear, {}};
  resource.res.linear = {const_cast<void *>(memory), format, bytes};
  return settings_of(texture).bind(resource, offset);
}
template <class Texture> error bind_texture(size_t *offset, const Texture &texture, const void *memory, size_t bytes = ~0u) {
  const channel_format format = settings_of(texture)->channelDesc;
  return bind_texture(offset, texture, memory, format, bytes);
}

template <class Texture>
error bind_texture_2d(size_t *offset, const Texture &texture, const void *memory, channel_format format, size_t width, size_t height, size_t pitch) {
  resource_desc resource{resource_type_pitch_2d, {}};
  resource.res.pitch2D = {const_cast<void *>(memory), format, width, height, pitch};
  return settings_of(texture).bind(resource, offset);
}
template <class Texture> error bind_texture_2d(size_t *offset, const Texture &texture, const void *memory, size_t width, size_t height, size_t pitch) {
  const channel_format format = settings_of(texture)->channelDesc;
  return bind_texture_2d(offset, texture, memory, format, width, height, pitch);
}

template <class Texture> error bind_texture_to_image(const Texture &texture, const_image_ptr memory, channel_format = {}) {
  return settings_of(texture).bind({resource_type_array, {{const_cast<image_ptr>(memory)}}});
}

// The C forms take the format's address.
template <class Texture> error bind_texture(size_t *offset, const Texture &texture, const void *memory, const channel_format *format, size_t bytes) {
  return bind_texture(offset, texture, memory, *format, bytes);
}
template <class Texture>
error bind_texture_2d(size_t *offset, const Texture &texture, const void *memory, const channel_format *format, size_t width, size_t height, size_t pitch) {
  return bind_texture_2d(offset, texture, memory, *format, width, height, pitch);
}
template <class Texture> error bind_texture_to_image(const Texture &texture, const_image_ptr memory, const channel_format *) {
  return bind_texture_to_image(texture, memory);
}

template <class Texture> error unbind_texture(const Texture &) { return success; }

#define PW_READ(name, call, ...)                                                                   \
  template <class T, int Type, texture_read_mode Mode>                                             \
  auto name(const texture_reference<T, Type, Mode> &from, __VA_ARGS__) {                           \
    return call;                                                                                   \
  }
#define PW_TEXEL typename texture_reference<T, Type, Mode>::texel

PW_READ(fetch_1d, (from.bound.template fetch<PW_TEXEL>(x)), int x)
PW_READ(sample_1d, (from.bound.template sample<PW_TEXEL, 1>(x, 0, 0)), float x)
PW_READ(sample_2d, (from.bound.template sample<PW_TEXEL, 2>(x, y, 0)), float x, float y)
PW_READ(sample_3d, (from.bound.template sample<PW_TEXEL, 3>(x, y, z)), float x, float y, float z)
PW_READ(sample_1d_layer, (from.bound.template sample<PW_TEXEL, 1>(x, 0, 0, layer)), float x, int layer)
PW_READ(sample_2d_layer, (from.bound.template sample<PW_TEXEL, 2>(x, y, 0, layer)), float x, float y, int layer)
#undef PW_TEXEL
#undef PW_READ

}  // namespace pw
