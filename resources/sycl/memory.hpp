// Unified shared memory on the current device, with error codes and the waits that ported code relies on.
#pragma once
#include "queues.hpp"

#include <cstring>

namespace pw {

// SYCL infers the direction of a copy from its pointers. The type remains for code that stores one.
enum copy_direction { host_to_host, host_to_device, device_to_host, device_to_device, any_direction };

// Accepted and not needed: host allocations are always mapped, and advice changes no result.
enum : unsigned {
  host_alloc_default = 0, host_alloc_portable = 1, host_alloc_mapped = 2, host_alloc_write_combined = 4,
  host_register_default = 0, host_register_portable = 1, host_register_mapped = 2, host_register_read_only = 8,
  mem_attach_global = 1, mem_attach_host = 2, mem_attach_single = 4,
};
enum memory_advise {
  mem_advise_set_read_mostly = 1, mem_advise_unset_read_mostly, mem_advise_set_preferred_location,
  mem_advise_unset_preferred_location, mem_advise_set_accessed_by, mem_advise_unset_accessed_by,
};
enum mem_location_type { mem_location_type_device = 1, mem_location_type_host };
struct mem_location { mem_location_type type; int id; };

enum memory_type { memory_type_unregistered, memory_type_host, memory_type_device, memory_type_managed };
struct pointer_attributes { memory_type type; int device; void *devicePointer, *hostPointer; };

namespace detail {

using kind = sycl::usm::alloc;

inline kind kind_of(const void *pointer) { return sycl::get_pointer_type(pointer, started().default_queue->get_context()); }

inline error allocate(void **result, size_t bytes, kind where) {
  constexpr size_t alignment = 256;
  if (!result) return fail(error_invalid_value);
  const sycl::queue &owner = *started().default_queue;
#ifdef PW_STANDARD
  // Some implementations refuse a size that is not a multiple of the alignment.
  bytes = std::max(bytes, (bytes + alignment - 1) / alignment * alignment);
#endif
  *result = bytes ? sycl::aligned_alloc(alignment, bytes, owner, where) : nullptr;
  // A GPU's fresh memory reads as zero, and programs count on that unawares. A CPU's comes from the heap, which reuses
  // blocks up to this size.
  if (*result && bytes <= 32 << 20 && started().device.is_cpu()) std::memset(*result, 0, bytes);
  return *result || !bytes ? success : fail(error_memory_allocation);
}

// Finishes a copy before returning if the host may touch one of its ends at once.
inline error finish_copy(queue_ptr target, bool is_async, const void *to, const void *from) {
  if (resolve(target).recording) return success;
#ifdef PW_STANDARD
  // On a CPU, any pointer may pass for SYCL's own.
  if (started().device.is_cpu()) return wait(resolve(target));
#endif
  const kind ends[] = {kind_of(to), kind_of(from)};
  const bool must_wait = is_async ? ends[0] == kind::unknown || ends[1] == kind::unknown
                                  : ends[0] != kind::device || ends[1] != kind::device;
  return must_wait ? wait(resolve(target)) : success;
}

inline task copy_task(void *to, const void *from, size_t bytes) {
#ifdef PW_STANDARD
  return [=](sycl::queue &in) { in.memcpy(to, from, bytes); };
#else
  return [=](sycl::queue &in) { sycl::ext::oneapi::experimental::memcpy(in, to, from, bytes); };
#endif
}

inline error copy(void *to, const void *from, size_t bytes, queue_ptr target, bool is_async) {
  if (bytes == 0) return success;
  if (!to || !from) return fail(error_invalid_value);
  submit(target, copy_task(to, from, bytes));
  return finish_copy(target, is_async, to, from);
}

}  // namespace detail

template <class T> error malloc_device(T **result, size_t bytes) {
  return detail::allocate((void **)result, bytes, detail::kind::device);
}
template <class T> error malloc_host(T **result, size_t bytes, unsigned = 0) {
  return detail::allocate((void **)result, bytes, detail::kind::host);
}
template <class T> error malloc_shared(T **result, size_t bytes, unsigned = 0) {
  return detail::allocate((void **)result, bytes, detail::kind::shared);
}
template <class T> error malloc_async(T **result, size_t bytes, queue_ptr) { return malloc_device(result, bytes); }

inline error memset_async(void *to, int byte, size_t bytes, queue_ptr target = default_queue) {
  if (bytes == 0) return success;
  if (!to) return detail::fail(error_invalid_value);
#ifdef PW_STANDARD
  return detail::submit(target, [=](sycl::queue &in) { in.memset(to, byte, bytes); });
#else
  return detail::submit(target, [=](sycl::queue &in) { sycl::ext::oneapi::experimental::memset(in, to, byte, bytes); });
#endif
}

// Argument-dependent lookup does not follow the directive, so the program's own free(queues) still means C's.
namespace named_as_in_c {}
using namespace named_as_in_c;

namespace named_as_in_c {

// Waits first, since kernels may still be using the memory.
inline error free(void *pointer) {
  wait_for_device();
  if (!pointer) return success;
  if (detail::kind_of(pointer) == detail::kind::unknown) return detail::fail(error_invalid_value);
  sycl::free(pointer, *detail::started().default_queue);
  return success;
}

inline error memcpy(void *to, const void *from, size_t bytes, copy_direction = any_direction) {
  return detail::copy(to, from, bytes, default_queue, false);
}

inline error memset(void *to, int byte, size_t bytes) {
  const error result = memset_async(to, byte, bytes);
  return result == success && bytes ? detail::finish_copy(default_queue, false, to, to) : result;
}

}  // namespace named_as_in_c

inline error free_async(void *pointer, queue_ptr target) {
  // A graph can be replayed, so what it allocated lives on.
  return detail::resolve(target).recording ? success : pw::free(pointer);
}

inline error memcpy_async(void *to, const void *from, size_t bytes, queue_ptr target = default_queue) {
  return detail::copy(to, from, bytes, target, true);
}
inline error memcpy_async(void *to, const void *from, size_t bytes, copy_direction, queue_ptr target = default_queue) {
  return memcpy_async(to, from, bytes, target);
}
inline error memcpy_peer(void *to, int, const void *from, int, size_t bytes) {
  return detail::copy(to, from, bytes, default_queue, false), wait_for_queue(default_queue);
}
inline error memcpy_peer_async(void *to, int, const void *from, int, size_t bytes, queue_ptr target = default_queue) {
  return memcpy_async(to, from, bytes, target);
}

inline error host_register(void *, size_t, unsigned) { return success; }
inline error host_unregister(void *) { return success; }

template <class T> error host_get_device_pointer(T **result, void *host, unsigned) {
  if (detail::kind_of(host) == detail::kind::unknown)
    detail::stop("Kernels cannot use registered host memory in SYCL", "allocate it with pw::malloc_host");
  return *result = static_cast<T *>(host), success;
}

inline error prefetch(const void *pointer, size_t bytes, int device, queue_ptr target = default_queue) {
  if (device < 0 || detail::kind_of(pointer) != detail::kind::shared) return success;
  return detail::submit(target, [=](sycl::queue &in) { in.prefetch(pointer, bytes); });
}
inline error prefetch(const void *pointer, size_t bytes, mem_location to, unsigned, queue_ptr target = default_queue) {
  return prefetch(pointer, bytes, to.type == mem_location_type_device ? to.id : cpu_device_id, target);
}
template <class Place> error mem_advise(const void *, size_t, memory_advise, Place) { return success; }
inline error attach_to_queue(queue_ptr, void *, size_t = 0, unsigned = 0) { return success; }

inline error get_memory_info(size_t *available, size_t *total) {
  const sycl::device &device = detail::started().device;
  *total = device.get_info<sycl::info::device::global_mem_size>();
#ifdef PW_STANDARD
  *available = device.get_info<sycl::info::device::max_mem_alloc_size>();
#else
  *available = device.has(sycl::aspect::ext_intel_free_memory)
                   ? device.get_info<sycl::ext::intel::info::device::free_memory>()
                   : device.get_info<sycl::info::device::max_mem_alloc_size>();
#endif
  return success;
}

inline error get_pointer_attributes(pointer_attributes *result, const void *pointer) {
  using detail::kind;
  const kind found = detail::kind_of(pointer);
  void *address = const_cast<void *>(pointer);
  if (found == kind::unknown) *result = {memory_type_unregistered, invalid_device_id, nullptr, address};
  else if (found == kind::device) *result = {memory_type_device, detail::current_device, address, nullptr};
  else *result = {found == kind::host ? memory_type_host : memory_type_managed, detail::current_device, address, address};
  return success;
}

#ifdef PW_STANDARD
// SYCL 2020 has no access to a peer's memory.
inline error can_access_peer(int *can, int, int) { return *can = 0, success; }
inline error enable_peer_access(int, unsigned) { return detail::fail(error_invalid_device); }
inline error disable_peer_access(int) { return detail::fail(error_peer_access_not_enabled); }
#else
inline error can_access_peer(int *can, int index, int peer) {
  if (!detail::is_device(index) || !detail::is_device(peer)) return detail::fail(error_invalid_device);
  auto &all = detail::devices();
  return *can = index != peer && all[index].device.ext_oneapi_can_access_peer(all[peer].device), success;
}
inline error enable_peer_access(int peer, unsigned) {
  if (!detail::is_device(peer) || peer == detail::current_device) return detail::fail(error_invalid_device);
  return detail::started().device.ext_oneapi_enable_peer_access(detail::devices()[peer].device), success;
}
inline error disable_peer_access(int peer) {
  if (!detail::is_device(peer) || peer == detail::current_device) return detail::fail(error_invalid_device);
  return detail::started().device.ext_oneapi_disable_peer_access(detail::devices()[peer].device), success;
}
#endif

}  // namespace pw
