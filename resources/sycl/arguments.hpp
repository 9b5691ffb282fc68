// How arguments reach a kernel: as bytes, and through device memory if they are too large for a SYCL kernel.
#pragma once
#include "first_launch.hpp"

#include <cstring>
#include <unordered_map>

namespace pw::detail {

template <class T> constexpr bool is_large = sizeof(T) > 16;

// SYCL refuses arguments with a copy constructor or a destructor; the original copied their bytes.
template <class T> struct argument_bytes {
  argument_bytes() = default;
  argument_bytes(const T &value) { std::memcpy(bytes, static_cast<const void *>(&value), sizeof(T)); }
  // The compiler aligns a private copy to 8 bytes, and drops it only for an original that is aligned as well.
  alignas(T) alignas(is_large<T> ? 8 : 1) unsigned char bytes[sizeof(T)];
};

// A parameter `T &` gets the object itself. `T &&` stands for a `T` whose copy and destruction belong to the host.
template <class T> struct argument_address {
  argument_address(T &value) : address(std::addressof(value)) {}
  T *address;
};
template <class T> struct argument_object {
  argument_object(const T &value) : original(value) {}
  argument_bytes<T> original;
};

template <class T> struct argument_for { using type = std::conditional_t<std::is_class_v<T> || std::is_union_v<T>, argument_bytes<T>, T>; };
template <class T> struct argument_for<T &> { using type = argument_address<T>; };
template <class T> struct argument_for<T &&> { using type = argument_object<std::remove_const_t<T>>; };
template <class T> using argument = typename argument_for<T>::type;

template <class T> const T &unwrap(const T &value) { return value; }
template <class T> T &unwrap(const argument_bytes<T> &value) { return *(T *)value.bytes; }
template <class T> T &unwrap(const argument_address<T> &value) { return *value.address; }
// The default argument is each work-item's own copy, which lasts as long as the call that this is an argument of.
template <class T> T &&unwrap(const argument_object<T> &value, argument_bytes<T> &&own = {}) { return std::move(unwrap(own = value.original)); }

// Only for a static function's own restricted parameters does the compiler see that a kernel can read a struct in
// place. Otherwise each work-item would copy it in order to index it.
template <class Call, class... Arguments> static void call_in_place(Call call, const Arguments &__restrict__... arguments) {
  call(unwrap(arguments)...);
}

// Leaves room below the 2048 bytes that Intel's GPUs allow.
struct argument_piece {
  using word = std::uint64_t __attribute__((vector_size(16)));
  word words[120];
};

// A build may allow more, where the device does and the compiler leaves a kernel's arguments in place. An accessor
// beside them makes every work-item copy them all.
#ifdef PW_STANDARD
constexpr size_t argument_limit = sizeof(argument_piece);
#else
#ifndef PW_ARGUMENT_BYTES
#define PW_ARGUMENT_BYTES sizeof(argument_piece)
#endif
constexpr size_t argument_limit = settings::dynamic_local_memory ? sizeof(argument_piece) : PW_ARGUMENT_BYTES;
#endif

// Kernels carry the pieces, so the host need not wait or keep them. An in-order queue can reuse its one copy.
// The caller holds the runtime's lock.
template <class Body> const Body *upload(sycl::queue &target, const Body &body) {
  constexpr size_t piece_bytes = sizeof(argument_piece);
  static auto &copies = *new std::unordered_map<sycl::queue, argument_piece *>;
  argument_piece *&copy = copies[target];
  if (!copy) copy = sycl::aligned_alloc_device<argument_piece>(256, sizeof(Body) / piece_bytes + 1, target);
  const auto send = [](sycl::queue &in, const argument_piece &piece, argument_piece *to) {
    in.single_task([piece, to] {
#pragma unroll
      for (size_t at = 0; at < piece_bytes / sizeof *piece.words; at++) to->words[at] = piece.words[at];
    });
  };
  set_up_globals(target, [&](sycl::queue &spare) { send(spare, {}, copy); });
  for (size_t done = 0; done < sizeof(Body); done += piece_bytes) {
    argument_piece piece{};
    std::memcpy(&piece, reinterpret_cast<const char *>(&body) + done, std::min(piece_bytes, sizeof(Body) - done));
    send(target, piece, copy + done / piece_bytes);
  }
  return reinterpret_cast<const Body *>(copy);
}

// The body itself if it fits in a kernel's arguments, or else one that runs a copy of it.
template <class Body> auto within_argument_limit(sycl::queue &target, const Body &body) {
  if constexpr (sizeof(Body) <= argument_limit) return body;
  else return [copy = upload(target, body)](const auto &...item) { (*copy)(item...); };
}

}  // namespace pw::detail
