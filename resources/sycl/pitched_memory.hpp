// Memory with padded rows, in two and three dimensions, and the images that textures read.
// An image is plain device memory, so it needs no support for images in the device.
#pragma once
#include "memory.hpp"
#include "vectors.hpp"

namespace pw {

struct extent { size_t width, height, depth; };
struct position { size_t x, y, z; };
struct pitched_ptr { void *ptr; size_t pitch, xsize, ysize; };

constexpr extent make_extent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }
constexpr position make_position(size_t x, size_t y, size_t z) { return {x, y, z}; }
constexpr pitched_ptr make_pitched_ptr(void *start, size_t pitch, size_t width, size_t height) { return {start, pitch, width, height}; }

enum channel_kind { channel_signed, channel_unsigned, channel_float, channel_none };
// The bits in each channel.
struct channel_format { int x, y, z, w; channel_kind f; };
enum : unsigned { image_default = 0, image_layered = 1, image_writable = 2 };

struct image {
  channel_format format;
  extent size;
  pitched_ptr data;
};

using image_ptr = image *;
using const_image_ptr = const image *;

// An image's width and x position count texels; a pointer's count bytes.
struct memcpy_3d_params {
  const_image_ptr srcArray; position srcPos; pitched_ptr srcPtr;
  const_image_ptr dstArray; position dstPos; pitched_ptr dstPtr;
  pw::extent extent;
  copy_direction kind;
};

namespace detail {

template <class T> struct channels { using type = T; static constexpr int count = 1; };
template <class T, int Size, size_t Alignment> struct channels<vector<T, Size, Alignment>> { using type = T; static constexpr int count = Size; };

constexpr size_t texel_bytes(channel_format format) { return size_t(format.x + format.y + format.z + format.w) / 8; }
constexpr size_t at_least_one(size_t count) { return count ? count : 1; }

inline char *row_at(pitched_ptr memory, position at) { return static_cast<char *>(memory.ptr) + (at.z * memory.ysize + at.y) * memory.pitch + at.x; }
inline pitched_ptr rows(const void *start, size_t pitch) { return {const_cast<void *>(start), pitch, pitch, 0}; }

inline task box_copy(pitched_ptr to, position to_at, pitched_ptr from, position from_at, extent box) {
  return [=](sycl::queue &in) {
    for (size_t z = 0; z < box.depth; z++) {
      char *target = row_at(to, {to_at.x, to_at.y, to_at.z + z});
      const char *source = row_at(from, {from_at.x, from_at.y, from_at.z + z});
      if (box.height == 1 || (to.pitch == box.width && from.pitch == box.width)) in.memcpy(target, source, box.width * box.height);
#ifndef PW_STANDARD
      else if (in.get_backend() == sycl::backend::ext_oneapi_cuda) in.ext_oneapi_memcpy2d(target, to.pitch, source, from.pitch, box.width, box.height);
#endif
      else for (size_t y = 0; y < box.height; y++) in.memcpy(target + y * to.pitch, source + y * from.pitch, box.width);
    }
  };
}

inline error copy_rows(pitched_ptr to, position to_at, pitched_ptr from, position from_at, size_t width, size_t height, queue_ptr target, bool is_async) {
  if (height > 1 && (width > to.pitch || width > from.pitch)) return fail(error_invalid_pitch_value);
  if (width == 0 || height == 0) return success;
  submit(target, box_copy(to, to_at, from, from_at, {width, height, 1}));
  return finish_copy(target, is_async, to.ptr, from.ptr);
}

inline task task_of(const memcpy_3d_params &copy) {
  const auto texel = [](const_image_ptr of) { return of ? texel_bytes(of->format) : 1; };
  const auto memory = [](const_image_ptr of, pitched_ptr otherwise) { return of ? of->data : otherwise; };
  const auto in_bytes = [&](const_image_ptr of, position at) { return position{at.x * texel(of), at.y, at.z}; };
  const size_t width = copy.extent.width * texel(copy.dstArray ? copy.dstArray : copy.srcArray);
  return box_copy(memory(copy.dstArray, copy.dstPtr), in_bytes(copy.dstArray, copy.dstPos), memory(copy.srcArray, copy.srcPtr),
                  in_bytes(copy.srcArray, copy.srcPos), {width, at_least_one(copy.extent.height), at_least_one(copy.extent.depth)});
}

}  // namespace detail

constexpr channel_format make_channel_format(int x, int y, int z, int w, channel_kind kind) { return {x, y, z, w, kind}; }

template <class T> constexpr channel_format make_channel_format() {
  using channel = typename detail::channels<T>::type;
  constexpr int bits = 8 * sizeof(channel), count = detail::channels<T>::count;
  const channel_kind kind = !std::is_integral_v<channel> ? channel_float : std::is_signed_v<channel> ? channel_signed : channel_unsigned;
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

template <class T> error malloc_pitch(T **result, size_t *pitch, size_t width, size_t height) {
  constexpr size_t row_alignment = 512;
  *pitch = (width + row_alignment - 1) / row_alignment * row_alignment;
  return malloc_device(result, *pitch * height);
}

inline error malloc_3d(pitched_ptr *result, extent size) {
  *result = {nullptr, 0, size.width, size.height};
  return malloc_pitch(&result->ptr, &result->pitch, size.width, size.height * size.depth);
}

inline error malloc_image(image_ptr *result, const channel_format *format, extent size, unsigned = 0) {
  const extent full{size.width, detail::at_least_one(size.height), detail::at_least_one(size.depth)};
  const size_t pitch = full.width * detail::texel_bytes(*format);
  *result = new image{*format, full, {nullptr, pitch, pitch, full.height}};
  return malloc_device(&(*result)->data.ptr, pitch * full.height * full.depth);
}
inline error malloc_image(image_ptr *result, const channel_format *format, size_t width, size_t height = 0, unsigned flags = 0) {
  return malloc_image(result, format, {width, height, 0}, flags);
}
inline error free_image(image_ptr unwanted) { return unwanted ? pw::free(std::unique_ptr<image>(unwanted)->data.ptr) : success; }
inline error get_channel_format(channel_format *format, const_image_ptr of) { return *format = of->format, success; }

// Defines a copy that waits and one that takes a queue.
#define PW_COPY(name, to, to_at, from, from_at, width, height, ...)                                \
  inline error name(__VA_ARGS__, copy_direction = any_direction) {                                 \
    return detail::copy_rows(to, to_at, from, from_at, width, height, default_queue, false);       \
  }                                                                                                \
  inline error name##_async(__VA_ARGS__, copy_direction, queue_ptr target = default_queue) {       \
    return detail::copy_rows(to, to_at, from, from_at, width, height, target, true);               \
  }

PW_COPY(memcpy_2d, detail::rows(to, to_pitch), {}, detail::rows(from, from_pitch), {}, width, height,
        void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height)
PW_COPY(memcpy_2d_to_image, to->data, make_position(x, y, 0), detail::rows(from, pitch), {}, width, height,
        image_ptr to, size_t x, size_t y, const void *from, size_t pitch, size_t width, size_t height)
PW_COPY(memcpy_2d_from_image, detail::rows(to, pitch), {}, from->data, make_position(x, y, 0), width, height,
        void *to, size_t pitch, const_image_ptr from, size_t x, size_t y, size_t width, size_t height)
PW_COPY(memcpy_to_image, to->data, make_position(x, y, 0), detail::rows(from, bytes), {}, bytes, 1,
        image_ptr to, size_t x, size_t y, const void *from, size_t bytes)
PW_COPY(memcpy_from_image, detail::rows(to, bytes), {}, from->data, make_position(x, y, 0), bytes, 1,
        void *to, const_image_ptr from, size_t x, size_t y, size_t bytes)
#undef PW_COPY

inline error memcpy_3d_async(const memcpy_3d_params *copy, queue_ptr target = default_queue) {
  detail::submit(target, detail::task_of(*copy));
  return detail::finish_copy(target, true, copy->dstPtr.ptr, copy->srcPtr.ptr);
}
inline error memcpy_3d(const memcpy_3d_params *copy) { return memcpy_3d_async(copy), wait_for_queue(default_queue); }

inline error memset_3d_async(pitched_ptr to, int byte, extent box, queue_ptr target = default_queue) {
  // Whole rows are set in one go, padding and all, which no program can tell apart.
  const bool whole_rows = box.width == to.pitch || box.width == to.xsize;
  for (size_t z = 0; z < box.depth && box.height; z++) {
    if (whole_rows) memset_async(detail::row_at(to, {0, 0, z}), byte, (box.height - 1) * to.pitch + box.width, target);
    else for (size_t y = 0; y < box.height; y++) memset_async(detail::row_at(to, {0, y, z}), byte, box.width, target);
  }
  return success;
}
inline error memset_3d(pitched_ptr to, int byte, extent box) { return memset_3d_async(to, byte, box), wait_for_queue(default_queue); }
inline error memset_2d_async(void *to, size_t pitch, int byte, size_t width, size_t height, queue_ptr target = default_queue) {
  return memset_3d_async(detail::rows(to, pitch), byte, {width, height, 1}, target);
}
inline error memset_2d(void *to, size_t pitch, int byte, size_t width, size_t height) {
  return memset_3d(detail::rows(to, pitch), byte, {width, height, 1});
}

}  // namespace pw
