// Variables that live on the device. Kernels read one with `name.get()`; the host copies to and from it.
#pragma once
#include "memory.hpp"
#ifdef PW_STANDARD
#include "numbered_globals.hpp"
#endif

#include <map>
#include <memory>

namespace pw {

#ifndef PW_STANDARD
template <class T> using device_global = sycl::ext::oneapi::experimental::device_global<T>;

#endif
// What a device_global holds when host and device both use the variable, through `pw::managed_value(name)`.
template <class T> struct managed { T *address; };

namespace detail {

inline void at_start_up(task work) {
  const std::lock_guard lock(runtime().mutex);
  runtime().start_up.push_back(std::move(work));
}

inline std::map<const void *, void *> &managed_addresses() {
  static auto &addresses = *new std::map<const void *, void *>;
  return addresses;
}

template <class T> std::shared_ptr<void> saved(const T &value) {
  std::shared_ptr<void> copy(std::malloc(sizeof(T)), std::free);
  std::memcpy(copy.get(), (const void *)&value, sizeof(T));
  return copy;
}

template <class T> bool is_inside(size_t bytes, size_t offset) { return offset <= sizeof(T) && bytes <= sizeof(T) - offset; }

#ifdef PW_STANDARD
template <class T> char *address_of(sycl::queue &in, device_global<T> &variable) { return globals_on(in).addresses[variable.number]; }

template <class T> void write_global(sycl::queue &in, device_global<T> &to, const void *from, size_t bytes, size_t offset) {
  in.memcpy(address_of(in, to) + offset, from, bytes);
}
#else
// SYCL's own overload takes the host's side as a pointer to the element type.
template <class T> void write_global(sycl::queue &in, const device_global<T> &to, const void *from, size_t bytes, size_t offset) {
  in.memcpy(const_cast<device_global<T> &>(to), from, bytes, offset);
}
#endif

}  // namespace detail

// Gives a device_global its first value on each device, which SYCL itself allows only from C++20.
struct initial_value {
  template <class T> initial_value(device_global<T> &variable, const std::remove_volatile_t<T> &value) {
    detail::at_start_up([&variable, copy = detail::saved(value)](sycl::queue &in) {
      detail::write_global(in, variable, copy.get(), sizeof(T), 0);
      in.wait();
    });
  }

  template <class T> initial_value(device_global<managed<T>> &variable, const std::remove_volatile_t<T> &value) {
    detail::at_start_up([&variable, copy = detail::saved(value)](sycl::queue &in) {
      void *&address = detail::managed_addresses()[&variable];
      if (!address) address = std::memcpy(sycl::malloc_shared(sizeof(T), in), copy.get(), sizeof(T));
      detail::write_global(in, variable, &address, sizeof address, 0);
      in.wait();
    });
  }
};

#ifdef PW_STANDARD
template <class T> T &managed_value(const nd_item &item, device_global<managed<T>> &variable) { return *variable.get(item).address; }
template <class T> T &managed_value(device_global<managed<T>> &variable) {
  detail::started();
  return *static_cast<T *>(detail::managed_addresses().at(&variable));
}
#else
template <class T> T &managed_value(device_global<managed<T>> &variable) {
#ifdef __SYCL_DEVICE_ONLY__
  return *variable.get().address;
#else
  detail::started();
  return *static_cast<T *>(detail::managed_addresses().at(&variable));
#endif
}

#ifdef __NVPTX__
namespace detail {
// The attributes promise that no store reaches this memory, so that values stay in registers. Inlining would lose them.
template <class T> [[gnu::noinline, gnu::malloc, gnu::const]] __attribute__((opencl_global)) void *unchanging(device_global<T> &variable) {
  return (__attribute__((opencl_global)) void *)&variable.get();
}
}  // namespace detail
#endif

// The value of a variable that only the host writes.
template <class T> T &constant_value(device_global<T> &variable) {
#ifdef __NVPTX__
  // Wide loads suit structs, whose members are read together. For plain numbers they would fetch neighbours long before
  // their use, and fill the registers.
  constexpr size_t alignment = std::is_class_v<std::remove_all_extents_t<T>> ? 16 : 1;
  return *static_cast<T *>(__builtin_assume_aligned((void *)detail::unchanging(variable), alignment));
#else
  return variable.get();
#endif
}
#endif

template <class T>
error memcpy_to_global_async(const device_global<T> &to, const void *from, size_t bytes, size_t offset = 0,
                             copy_direction = any_direction, queue_ptr target = default_queue) {
  if (!detail::is_inside<T>(bytes, offset)) return detail::fail(error_invalid_value);
  if (bytes == 0) return success;
  detail::submit(target, [=, &to](sycl::queue &in) { detail::write_global(in, to, from, bytes, offset); });
  return detail::finish_copy(target, true, from, from);
}

template <class T>
error memcpy_from_global_async(void *to, const device_global<T> &from, size_t bytes, size_t offset = 0,
                               copy_direction = any_direction, queue_ptr target = default_queue) {
  if (!detail::is_inside<T>(bytes, offset)) return detail::fail(error_invalid_value);
  if (bytes == 0) return success;
#ifdef PW_STANDARD
  detail::submit(target, [=, &from](sycl::queue &in) { in.memcpy(to, detail::address_of(in, from) + offset, bytes); });
#else
  detail::submit(target, [=, &from](sycl::queue &in) { in.memcpy(to, from, bytes, offset); });
#endif
  return detail::finish_copy(target, true, to, to);
}

template <class T>
error memcpy_to_global(const device_global<T> &to, const void *from, size_t bytes, size_t offset = 0, copy_direction = any_direction) {
  const error result = memcpy_to_global_async(to, from, bytes, offset);
  return result == success ? wait_for_queue(default_queue) : result;
}

template <class T>
error memcpy_from_global(void *to, const device_global<T> &from, size_t bytes, size_t offset = 0, copy_direction = any_direction) {
  const error result = memcpy_from_global_async(to, from, bytes, offset);
  return result == success ? wait_for_queue(default_queue) : result;
}

template <class T> error get_global_size(size_t *bytes, const device_global<T> &) { return *bytes = sizeof(T), success; }

#ifdef PW_STANDARD
template <class T> error get_global_address(void **result, device_global<T> &variable) {
  return *result = detail::address_of(get_queue(), variable), success;
}
#else
// Only a kernel can take the address, so `address_of` is `[] { return &name.get(); }`.
template <class AddressOf> error get_global_address(void **result, AddressOf address_of) {
  sycl::queue &in = get_queue();
  void **slot = sycl::malloc_device<void *>(1, in);
  in.single_task([=] { *slot = (void *)address_of(); });
  in.memcpy(result, slot, sizeof *slot).wait();
  sycl::free(slot, in);
  return success;
}
#endif

}  // namespace pw
