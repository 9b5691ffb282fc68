// Work-group local memory, declared anywhere in device code.
#pragma once
#ifdef PW_STANDARD
#include "local_slots.hpp"
#else
#include "work_item.hpp"

namespace pw {

namespace detail {

// Plain bytes, so that no constructor runs. Arrays are often read through wider types, hence the alignment.
template <class T, size_t Alignment> struct local_storage {
  alignas(T) alignas(Alignment) alignas(std::is_array_v<T> ? 16 : 1) unsigned char bytes[sizeof(T)];
};

#if !defined(__NVPTX__)
// Holds the address of the launch's dynamic local memory. Inlined, each file would get a slot of its own.
[[gnu::noinline]] inline void **dynamic_local_slot() {
  return sycl::ext::oneapi::group_local_memory_for_overwrite<void *>(this_item().get_group()).get();
}
#endif

}  // namespace detail

// One uninitialised T for each work-group. Pass `[] {}`: its unique type gives each declaration its own memory.
template <class T, size_t Alignment = 1, class Tag> T &local_memory(Tag) {
  using storage = detail::local_storage<T, Alignment>;
  storage *memory = sycl::ext::oneapi::group_local_memory_for_overwrite<storage>(this_item().get_group()).get();
  return *reinterpret_cast<T *>(memory);
}

// The local memory whose size was given at the launch.
template <class T> T *dynamic_local_memory() {
#ifdef __NVPTX__
  return static_cast<T *>(sycl::ext::oneapi::experimental::get_work_group_scratch_memory());
#else
  return static_cast<T *>(*detail::dynamic_local_slot());
#endif
}

}  // namespace pw
#endif
