// What orders a work-group's memory beyond sycl::group_barrier, and what keeps idle work-items at its barriers.
#pragma once
#include "work_item.hpp"

namespace pw {

#ifndef PW_STANDARD
// Barriers that also combine a condition over the work-group.
inline int barrier_count(int condition) {
#ifdef __NVPTX__
  return __nvvm_bar0_popc(condition);
#else
  sycl::group_barrier(this_item().get_group());
  return sycl::reduce_over_group(this_item().get_group(), int(condition != 0), sycl::plus<int>());
#endif
}
inline int barrier_any(int condition) { return barrier_count(condition) != 0; }
inline int barrier_all(int condition) { return barrier_count(!condition) == 0; }

// Whether this work-item must enter code that holds barriers. In SYCL the whole work-group must reach each one, so
// idle work-items come along while any other is active. NVIDIA's barriers do not wait for those that have left.
inline bool takes_part(bool is_active) {
#ifdef __NVPTX__
  return is_active;
#else
  return sycl::any_of_group(this_item().get_group(), is_active);
#endif
}

#endif
// The value of an initialiser that idle work-items must not evaluate.
template <class Compute> auto if_active(bool is_active, Compute compute) {
  using result = decltype(compute());
  return is_active ? compute() : result{};
}

#ifdef PW_STANDARD
// Templates, so that an implementation without atomic_fence builds the programs that need none.
template <class Scope = sycl::memory_scope> void fence_group() { atomic_fence(sycl::memory_order::seq_cst, Scope::work_group); }
template <class Scope = sycl::memory_scope> void fence_device() { atomic_fence(sycl::memory_order::seq_cst, Scope::device); }
template <class Scope = sycl::memory_scope> void fence_system() { atomic_fence(sycl::memory_order::seq_cst, Scope::system); }
#else
inline void fence_group() { sycl::atomic_fence(sycl::memory_order::seq_cst, sycl::memory_scope::work_group); }
inline void fence_device() { sycl::atomic_fence(sycl::memory_order::seq_cst, sycl::memory_scope::device); }
inline void fence_system() { sycl::atomic_fence(sycl::memory_order::seq_cst, sycl::memory_scope::system); }
#endif

}  // namespace pw
