// Exchanges and votes within a sub-group of 32. Unlike SYCL's own, they take a mask of the lanes that take part,
// and a width that cuts the sub-group into segments.
#pragma once
#include "work_item.hpp"

#if defined(__AMDGCN__) && !(defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__))
#error "This code needs sub-groups of 32 work-items, and this GPU's have 64."
#endif

namespace pw {

constexpr unsigned all_lanes = ~0u;

inline unsigned lane_id() {
#ifdef __NVPTX__
  return __nvvm_read_ptx_sreg_laneid();
#else
  return unsigned(this_item().get_sub_group().get_local_linear_id());
#endif
}

inline unsigned ballot_of_lanes(unsigned mask, int condition) {
#ifdef __NVPTX__
  return __nvvm_vote_ballot_sync(mask, condition);
#else
  unsigned votes = 0;
  sycl::ext::oneapi::group_ballot(this_item().get_sub_group(), condition).extract_bits(votes);
  return votes & mask;
#endif
}

inline unsigned active_lanes() {
#ifdef __NVPTX__
  return __nvvm_activemask();
#else
  return ballot_of_lanes(all_lanes, true);
#endif
}

inline void sub_group_barrier([[maybe_unused]] unsigned mask = all_lanes) {
#ifdef __NVPTX__
  __nvvm_bar_warp_sync(mask);
#else
  sycl::group_barrier(this_item().get_sub_group());
#endif
}

// Orders the accesses of lanes that were written to run in lockstep.
inline void lockstep() { sub_group_barrier(active_lanes()); }

// Lets every lane read its value before any stores one.
template <class T> T read_in_lockstep(T value) { return lockstep(), value; }

namespace detail {

enum class exchange { select, shift_right, shift_left, permute };

template <exchange Kind> int exchange_word([[maybe_unused]] unsigned mask, int word, unsigned operand, unsigned width) {
#ifdef __NVPTX__
  const int segment = (sub_group_size - width) << 8;
  if constexpr (Kind == exchange::select) return __nvvm_shfl_sync_idx_i32(mask, word, operand, segment | 31);
  if constexpr (Kind == exchange::shift_right) return __nvvm_shfl_sync_up_i32(mask, word, operand, segment);
  if constexpr (Kind == exchange::shift_left) return __nvvm_shfl_sync_down_i32(mask, word, operand, segment | 31);
  return __nvvm_shfl_sync_bfly_i32(mask, word, operand, segment | 31);
#else
  const auto group = this_item().get_sub_group();
  const unsigned lane = lane_id(), first = lane & ~(width - 1), step = operand & 31;
  unsigned source = first + (step & (width - 1));
  if constexpr (Kind == exchange::shift_right) source = lane - first >= step ? lane - step : lane;
  if constexpr (Kind == exchange::shift_left) source = lane - first + step < width ? lane + step : lane;
  if constexpr (Kind == exchange::permute) source = (lane ^ step) < first + width ? lane ^ step : lane;
  const int received = sycl::select_from_group(group, word, source);
  // A lane past the end of a short sub-group reads as zero.
  return source < group.get_local_linear_range() ? received : 0;
#endif
}

template <exchange Kind, class T> T exchange_value(unsigned mask, T value, unsigned operand, unsigned width) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, (const void *)&value, sizeof(T));
#pragma unroll
  for (int &word : words) word = exchange_word<Kind>(mask, word, operand, width);
  __builtin_memcpy((void *)&value, words, sizeof(T));
  return value;
}

}  // namespace detail

#define PW_EXCHANGE(name, kind)                                                                        \
  template <class T> T name##_lanes(unsigned mask, T value, int operand, int width = sub_group_size) { \
    return detail::exchange_value<detail::exchange::kind>(mask, value, operand, width);                \
  }                                                                                                    \
  template <class T> T name##_active(T value, int operand, int width = sub_group_size) {               \
    return name##_lanes(active_lanes(), value, operand, width);                                        \
  }

PW_EXCHANGE(select_from, select)
PW_EXCHANGE(shift_right, shift_right)
PW_EXCHANGE(shift_left, shift_left)
PW_EXCHANGE(permute_by_xor, permute)
#undef PW_EXCHANGE

inline int any_of_lanes(unsigned mask, int condition) { return ballot_of_lanes(mask, condition) != 0; }
inline int all_of_lanes(unsigned mask, int condition) { return ballot_of_lanes(mask, !condition) == 0; }
inline int uniform_of_lanes(unsigned mask, int condition) { return all_of_lanes(mask, condition) | all_of_lanes(mask, !condition); }
inline unsigned ballot_of_active(int condition) { return ballot_of_lanes(active_lanes(), condition); }
inline int any_of_active(int condition) { return any_of_lanes(active_lanes(), condition); }
inline int all_of_active(int condition) { return all_of_lanes(active_lanes(), condition); }

namespace detail {

// Calls `visit(lane, its value)` for each lane of the mask, in order. Masks may differ between lanes that run
// together, so all 32 exchanges are made.
template <class T, class Visit> void for_each_lane(unsigned mask, T value, Visit visit) {
  const unsigned present = ballot_of_lanes(mask, true);
  for (int lane = 0; lane < sub_group_size; lane++) {
    const T other = select_from_lanes(mask, value, lane);
    if (present >> lane & 1) visit(lane, other);
  }
}

template <class T, class Combine> T reduce_lanes(unsigned mask, T value, Combine combine) {
  T total = value;
  bool is_first = true;
  for_each_lane(mask, value, [&](int, T other) { total = is_first ? other : T(combine(total, other)), is_first = false; });
  return total;
}

}  // namespace detail

// The lanes whose value has the same bits as this lane's.
template <class T> unsigned match_any_of_lanes(unsigned mask, T value) {
  using bits = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;
  const bits own = sycl::bit_cast<bits>(+value);
#if defined(__NVPTX__) && __SYCL_CUDA_ARCH__ >= 700
  return sizeof(T) == 8 ? __nvvm_match_any_sync_i64(mask, own) : __nvvm_match_any_sync_i32(mask, own);
#else
  unsigned same = 0;
  detail::for_each_lane(mask, own, [&](int lane, bits other) { same |= unsigned(other == own) << lane; });
  return same;
#endif
}

template <class T> unsigned match_all_of_lanes(unsigned mask, T value, int *all_match) {
  *all_match = match_any_of_lanes(mask, value) == ballot_of_lanes(mask, true);
  return *all_match ? mask : 0;
}

#if defined(__NVPTX__) && __SYCL_CUDA_ARCH__ >= 800
#define PW_REDUCTION(name, T, native, combine) \
  inline T reduce_##name##_over_lanes(unsigned mask, T value) { return __nvvm_redux_sync_##native(value, mask); }
#else
#define PW_REDUCTION(name, T, native, combine) \
  inline T reduce_##name##_over_lanes(unsigned mask, T value) { return detail::reduce_lanes(mask, value, sycl::combine<T>()); }
#endif

PW_REDUCTION(add, int, add, plus)
PW_REDUCTION(min, int, min, minimum)
PW_REDUCTION(max, int, max, maximum)
PW_REDUCTION(add, unsigned, add, plus)
PW_REDUCTION(min, unsigned, umin, minimum)
PW_REDUCTION(max, unsigned, umax, maximum)
PW_REDUCTION(and, unsigned, and, bit_and)
PW_REDUCTION(or, unsigned, or, bit_or)
PW_REDUCTION(xor, unsigned, xor, bit_xor)
#undef PW_REDUCTION

}  // namespace pw
