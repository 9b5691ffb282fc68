// The calling work-item, from any function.
#pragma once
#include "errors.hpp"
#include "vectors.hpp"

namespace pw {

namespace detail {

// Intel's CPU runtime miscompiles shifts and some tests of a value that it sees stepping evenly across work-items.
// Mixing a zero that it cannot foresee into an index hides the steps, at the price of its vector loads.
inline unsigned without_steps(size_t index, [[maybe_unused]] unsigned zero) {
#if defined(__SPIR__) || defined(__SPIRV__)
  if constexpr (settings::variable_shifts || settings::index_bounds) return unsigned(index) ^ zero;
#endif
  return unsigned(index);
}

}  // namespace detail

#ifdef PW_STANDARD
namespace detail {

struct printed;

// What a launch gives its kernel beside the arguments.
struct kernel_state {
  printed *output;
  void *const *globals;
  unsigned zero, dynamic_offset;
  struct { unsigned key, offset; } slots[16];
};

// Naming this in any function makes `Fact::note()` run when the program starts.
template <class Fact> inline const bool is_noted = (Fact::note(), true);
template <class Fact> constexpr void note_at_start() {
#ifndef __SYCL_DEVICE_ONLY__
  static_cast<void>(&is_noted<Fact>);
#endif
}

}  // namespace detail

// sycl::nd_item<3> with 32-bit unsigned indices, so that ported arithmetic wraps and converts as before. It also
// leads to the launch's local memory, device variables and output, which SYCL 2020 offers only as arguments.
struct nd_item {
  const sycl::nd_item<3> *native = nullptr;
  const detail::kernel_state *state = nullptr;
  char *local = nullptr;

  sycl::group<3> get_group() const { return native->get_group(); }
  unsigned get_group(int dimension) const { return unsigned(native->get_group(dimension)); }
  unsigned get_group_range(int dimension) const { return unsigned(native->get_group_range(dimension)); }
  unsigned get_local_range(int dimension) const { return unsigned(native->get_local_range(dimension)); }
  unsigned get_local_id(int dimension) const { return detail::without_steps(native->get_local_id(dimension), state->zero); }

  uint3 local_ids() const { return {get_local_id(2), get_local_id(1), get_local_id(0)}; }
  uint3 group_ids() const { return {get_group(2), get_group(1), get_group(0)}; }
  dims local_ranges() const { return {get_local_range(2), get_local_range(1), get_local_range(0)}; }
  dims group_ranges() const { return {get_group_range(2), get_group_range(1), get_group_range(0)}; }

  // Barriers that also combine a condition over the work-group.
  int barrier_count(int condition) const {
    sycl::group_barrier(get_group());
    return sycl::reduce_over_group(get_group(), int(condition != 0), sycl::plus<int>());
  }
  int barrier_any(int condition) const { return barrier_count(condition) != 0; }
  int barrier_all(int condition) const { return barrier_count(!condition) == 0; }

  // Whether this work-item must enter code that holds barriers. The whole work-group must reach each one, so idle
  // work-items come along while any other is active.
  bool takes_part(bool is_active) const { return sycl::any_of_group(get_group(), is_active); }

  template <class... Arguments> int printf(const char *format, Arguments... arguments) const;
};
#else
namespace detail {

// On SPIR-V devices a sub-group may stop at the end of a row. Where that matters, a work-group is launched as
// one long row, and its shape travels in the range's offset, which ported kernels have no other use for.
#if defined(__SPIR__) || defined(__SPIRV__)
constexpr bool is_flat = settings::flat_work_groups;
#else
constexpr bool is_flat = false;
#endif

inline sycl::nd_item<3> native_item() { return sycl::ext::oneapi::this_work_item::get_nd_item<3>(); }

// A launch has fewer than 2^31 work-groups in a row.
inline unsigned native_id(int dimension) {
  return without_steps(native_item().get_local_id(dimension), unsigned(native_item().get_group_range(2)) >> 31);
}

}  // namespace detail

// sycl::nd_item<3> with 32-bit unsigned indices, so that ported arithmetic wraps and converts as before.
struct nd_item {
  sycl::group<3> get_group() const { return detail::native_item().get_group(); }
  sycl::sub_group get_sub_group() const { return detail::native_item().get_sub_group(); }
  unsigned get_group(int dimension) const { return unsigned(detail::native_item().get_group(dimension)); }
  unsigned get_group_range(int dimension) const { return unsigned(detail::native_item().get_group_range(dimension)); }

  unsigned get_local_range(int dimension) const {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
    if constexpr (detail::is_flat) return unsigned(detail::native_item().get_offset()[dimension]);
#pragma clang diagnostic pop
    return unsigned(detail::native_item().get_local_range(dimension));
  }

  unsigned get_local_id(int dimension) const {
    if constexpr (!detail::is_flat) return detail::native_id(dimension);
    const unsigned rank = get_local_linear_id(), width = get_local_range(2), height = get_local_range(1);
    return dimension == 2 ? rank % width : dimension == 1 ? rank / width % height : rank / (width * height);
  }

  unsigned get_local_linear_id() const {
    if constexpr (detail::is_flat) return detail::native_id(2);
    return (detail::native_id(0) * get_local_range(1) + detail::native_id(1)) * get_local_range(2) + detail::native_id(2);
  }

  uint3 local_ids() const { return {get_local_id(2), get_local_id(1), get_local_id(0)}; }
  uint3 group_ids() const { return {get_group(2), get_group(1), get_group(0)}; }
  dims local_ranges() const { return {get_local_range(2), get_local_range(1), get_local_range(0)}; }
  dims group_ranges() const { return {get_group_range(2), get_group_range(1), get_group_range(0)}; }
};

constexpr nd_item this_item() { return {}; }
#endif

// Kernels that use sub-groups are launched with this size.
constexpr int sub_group_size = 32;

inline void pause(unsigned) {}

inline void trap() {
#if defined(__SPIR__) || defined(__SPIRV__)
  __assert_fail("trap", __FILE__, __LINE__, __func__);
#else
  __builtin_trap();
#endif
}

#ifndef PW_STANDARD
namespace named_as_in_c {
using sycl::ext::oneapi::experimental::printf;
}
using namespace named_as_in_c;

#endif
}  // namespace pw
