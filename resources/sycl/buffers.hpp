// Device memory as SYCL buffers. A launch makes an accessor for each, and the kernel gets the accessor's pointer.
#pragma once
#include "launch.hpp"
#include "memory.hpp"

#include <optional>

namespace pw {

// Like the pointer that it replaces, it may be null, and its copies share one allocation.
template <class T> struct buffer {
  buffer(std::nullptr_t = nullptr) {}

  // Bytes, since the program gives every size in them.
  std::optional<sycl::buffer<unsigned char>> bytes;
};

namespace detail {

template <class Access, class... T> error on_buffers(queue_ptr target, size_t count, Access access, const buffer<T> &...used) {
  if (count == 0) return success;
  if (((!used.bytes || count > used.bytes->size()) || ...)) return fail(error_invalid_value);
  return submit(target, [=](sycl::queue &in) mutable {
    in.submit([&](sycl::handler &handler) {
      const auto first_bytes = [&](sycl::buffer<unsigned char> whole, auto mode) {
        return sycl::accessor(whole, handler, sycl::range<1>(count), mode);
      };
      access(handler, first_bytes);
    });
  });
}

template <class T> struct accessed {
  sycl::accessor<unsigned char> bytes;
  bool is_null;
};
template <class T> T *pointer_or_value(const accessed<T> &from) { return from.is_null ? nullptr : reinterpret_cast<T *>(&from.bytes[0]); }
template <class T> decltype(auto) pointer_or_value(const T &value) { return unwrap(value); }

template <class T> argument<T> for_kernel(sycl::handler &, const T &value) { return value; }
template <class T> accessed<T> for_kernel(sycl::handler &handler, const buffer<T> &from) {
  static auto &none = *new sycl::buffer<unsigned char>(1);
  auto whole = from.bytes.value_or(none);
  return {sycl::accessor<unsigned char>(whole, handler), !from.bytes};
}

template <unsigned MaxGroupSize, class Call, class... Arguments>
void launch_with_buffers(const launch_site &site, Call call, Arguments... arguments) {
  site.run([=, shape = site.shape](sycl::queue &target) {
    const auto body_of = [call](auto... given) { return [=](const auto &...item) { call(item..., pointer_or_value(given)...); }; };
    enqueue<MaxGroupSize, Call>(target, shape, [&](sycl::handler &handler) { return body_of(for_kernel(handler, arguments)...); });
  });
}

template <class T> struct buffer_or_value { using type = T; };
template <class T> struct buffer_or_value<T *> { using type = buffer<std::remove_const_t<T>>; };

}  // namespace detail

template <auto Kernel, unsigned MaxGroupSize, class... Parameters>
auto with_buffers(detail::named_launch<Kernel, MaxGroupSize, Parameters...> site) {
  static_assert(!(std::is_reference_v<Parameters> || ...), "With buffers, a kernel takes only plain values. Port with --memory usm.");
  return [=](typename detail::buffer_or_value<Parameters>::type... arguments) {
    detail::launch_with_buffers<MaxGroupSize>(site, detail::call_of<Kernel>(), arguments...);
  };
}
template <class Call, unsigned MaxGroupSize> auto with_buffers(detail::deduced_launch<Call, MaxGroupSize> site) {
  return [=](auto... arguments) { detail::launch_with_buffers<MaxGroupSize>(site, site.call, arguments...); };
}

template <class T> error malloc_device(buffer<T> *result, size_t bytes) {
  if (bytes > detail::started().device.get_info<sycl::info::device::max_mem_alloc_size>()) return detail::fail(error_memory_allocation);
  *result = nullptr;
  if (bytes > 0) result->bytes.emplace(sycl::range<1>(bytes));
  return success;
}

template <class T> error memcpy_async(const buffer<T> &to, const void *from, size_t bytes, queue_ptr target = default_queue) {
  const error result = detail::on_buffers(target, bytes, [=](sycl::handler &handler, auto first) {
    handler.copy(static_cast<const unsigned char *>(from), first(*to.bytes, sycl::write_only));
  }, to);
  return result == success ? detail::finish_copy(target, true, from, from) : result;
}

template <class T> error memcpy_async(void *to, const buffer<T> &from, size_t bytes, queue_ptr target = default_queue) {
  const error result = detail::on_buffers(target, bytes, [=](sycl::handler &handler, auto first) {
    handler.copy(first(*from.bytes, sycl::read_only), static_cast<unsigned char *>(to));
  }, from);
  return result == success ? detail::finish_copy(target, true, to, to) : result;
}

template <class T, class U> error memcpy_async(const buffer<T> &to, const buffer<U> &from, size_t bytes, queue_ptr target = default_queue) {
  return detail::on_buffers(target, bytes, [=](sycl::handler &handler, auto first) {
    handler.copy(first(*from.bytes, sycl::read_only), first(*to.bytes, sycl::write_only));
  }, to, from);
}

namespace detail {
template <class T> constexpr bool is_buffer = false;
template <class T> constexpr bool is_buffer<buffer<T>> = true;
}  // namespace detail

// These join the overloads for pointers.
namespace named_as_in_c {

// The memory goes with the last copy of the buffer.
template <class T> error free(buffer<T> &memory) { return memory = nullptr, wait_for_device(); }

template <class T> error memset(const buffer<T> &to, int byte, size_t bytes) {
  return detail::on_buffers(default_queue, bytes, [=](sycl::handler &handler, auto first) {
    handler.fill(first(*to.bytes, sycl::write_only), (unsigned char)byte);
  }, to);
}

template <class To, class From, class = std::enable_if_t<detail::is_buffer<To> || detail::is_buffer<From>>>
error memcpy(To to, From from, size_t bytes, copy_direction = any_direction) {
  const error result = pw::memcpy_async(to, from, bytes);
  return result == success ? wait_for_queue(default_queue) : result;
}

}  // namespace named_as_in_c
}  // namespace pw
