// SYCL 2020 has no variables on the device. Here each has a number, and kernels get a table of their addresses.
#pragma once
#include "queues.hpp"
#include "work_item.hpp"

#include <unordered_map>

namespace pw {

namespace detail {

template <class T> struct global {
  unsigned number;
  T &get(const nd_item &item) const { return *static_cast<T *>(item.state->globals[number]); }
  T &get() const;  // For sizeof.
};

inline std::vector<size_t> &global_sizes() {
  static std::vector<size_t> sizes;
  return sizes;
}

template <unsigned Number, size_t Bytes> struct global_size {
  static void note() {
    global_sizes().resize(std::max<size_t>(global_sizes().size(), Number + 1), 1);
    global_sizes()[Number] = std::max(global_sizes()[Number], Bytes);
  }
};

struct global_table {
  std::vector<char *> addresses;
  void **on_device = nullptr;
};

// Allocates and clears a device's variables when they are first needed.
inline const global_table &globals_on(sycl::queue &in) {
  static auto &tables = *new std::unordered_map<sycl::device, global_table>;
  const std::lock_guard lock(runtime().mutex);
  global_table &table = tables[in.get_device()];
  if (table.on_device || global_sizes().empty()) return table;
  for (const size_t bytes : global_sizes()) {
    table.addresses.push_back(sycl::aligned_alloc_device<char>(256, (bytes + 255) / 256 * 256, in));
    if (!table.addresses.back()) stop("A device variable could not be allocated", "the device has too little memory");
    in.memset(table.addresses.back(), 0, bytes);
  }
  table.on_device = sycl::malloc_device<void *>(table.addresses.size(), in);
  in.memcpy(table.on_device, table.addresses.data(), table.addresses.size() * sizeof(void *)).wait();
  return table;
}

inline const bool has_globals =
    (runtime().before_launch.push_back([](sycl::queue &in, kernel_state &state) { state.globals = globals_on(in).on_device; }), true);

}  // namespace detail

template <class T> using device_global = const detail::global<T>;

// No two variables of a program may have the same number.
template <class T, unsigned Number> struct numbered_global : detail::global<T> {
  constexpr numbered_global() : detail::global<T>{Number} { detail::note_at_start<detail::global_size<Number, sizeof(T)>>(); }
};

}  // namespace pw
