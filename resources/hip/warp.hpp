// CUDA's warps of 32 lanes on any GPU. On a 64-lane wavefront each half is one warp: masks have 32 bits, lanes
// count from 0 to 31 in each half, and nothing passes from one half to the other.
#pragma once
#include <hip/hip_runtime.h>

#include "platform.hpp"

namespace pw {

constexpr int warp_size = 32;

#ifdef __HIP_PLATFORM_NVIDIA__

__device__ __forceinline__ unsigned lane_id() {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}
__device__ __forceinline__ unsigned activemask() { return __activemask(); }
__device__ __forceinline__ unsigned ballot_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote); }
__device__ __forceinline__ void syncwarp(unsigned mask = ~0u) { __syncwarp(mask); }

namespace detail {
__device__ __forceinline__ int from_index(unsigned mask, int word, int lane, int width) {
  return __shfl_sync(mask, word, lane, width);
}
__device__ __forceinline__ int from_below(unsigned mask, int word, int delta, int width) {
  return __shfl_up_sync(mask, word, delta, width);
}
__device__ __forceinline__ int from_above(unsigned mask, int word, int delta, int width) {
  return __shfl_down_sync(mask, word, delta, width);
}
__device__ __forceinline__ int from_xor(unsigned mask, int word, int bits, int width) {
  return __shfl_xor_sync(mask, word, bits, width);
}
}  // namespace detail

#else

__device__ __forceinline__ unsigned lane_id() { return __lane_id() & 31; }
__device__ __forceinline__ unsigned ballot_sync(unsigned mask, int vote) {
  return unsigned(__ballot(vote) >> (__lane_id() & 32)) & mask;
}
__device__ __forceinline__ unsigned activemask() { return ballot_sync(~0u, 1); }
// A wavefront runs in lockstep, so only the order of memory accesses needs care.
__device__ __forceinline__ void syncwarp(unsigned = ~0u) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// The source lanes are worked out here, as CUDA does it: HIP's shuffles treat lanes out of range differently.
namespace detail {
__device__ __forceinline__ int from_index(unsigned, int word, int lane, int width) {
  return __shfl(word, lane & (width - 1), width);
}
__device__ __forceinline__ int from_below(unsigned, int word, int delta, int width) {
  const int self = lane_id(), source = self - (delta & 31);
  return __shfl(word, source < (self & -width) ? self : source, warp_size);
}
__device__ __forceinline__ int from_above(unsigned, int word, int delta, int width) {
  const int self = lane_id(), source = self + (delta & 31);
  return __shfl(word, source > (self | (width - 1)) ? self : source, warp_size);
}
__device__ __forceinline__ int from_xor(unsigned, int word, int bits, int width) {
  const int self = lane_id(), source = self ^ (bits & 31);
  return __shfl(word, source > (self | (width - 1)) ? self : source, warp_size);
}
}  // namespace detail

#endif

// Shuffles take any value that can be copied as bytes. The forms without a mask are CUDA's older ones.
#define PW_SHUFFLE(name, move)                                                                                 \
  template <class Value>                                                                                       \
  __device__ __forceinline__ Value name##_sync(unsigned mask, Value value, int which, int width = warp_size) { \
    int words[(sizeof(Value) + 3) / 4] = {};                                                                   \
    __builtin_memcpy(words, &value, sizeof value);                                                             \
    for (int &word : words) word = detail::move(mask, word, which, width);                                     \
    __builtin_memcpy((void *)&value, words, sizeof value);                                                     \
    return value;                                                                                              \
  }                                                                                                            \
  template <class Value> __device__ __forceinline__ Value name(Value value, int which, int width = warp_size) { \
    return name##_sync(activemask(), value, which, width);                                                     \
  }
PW_SHUFFLE(shfl, from_index)
PW_SHUFFLE(shfl_up, from_below)
PW_SHUFFLE(shfl_down, from_above)
PW_SHUFFLE(shfl_xor, from_xor)
#undef PW_SHUFFLE

__device__ __forceinline__ int any_sync(unsigned mask, int vote) { return ballot_sync(mask, vote) != 0; }
__device__ __forceinline__ int all_sync(unsigned mask, int vote) { return !any_sync(mask, !vote); }
__device__ __forceinline__ int uni_sync(unsigned mask, int vote) {
  return all_sync(mask, vote) | all_sync(mask, !vote);
}
__device__ __forceinline__ unsigned ballot(int vote) { return ballot_sync(activemask(), vote); }
__device__ __forceinline__ int any(int vote) { return any_sync(activemask(), vote); }
__device__ __forceinline__ int all(int vote) { return all_sync(activemask(), vote); }

__device__ __forceinline__ unsigned lanemask_eq() { return 1u << lane_id(); }
__device__ __forceinline__ unsigned lanemask_lt() { return lanemask_eq() - 1; }
__device__ __forceinline__ unsigned lanemask_le() { return lanemask_lt() | lanemask_eq(); }
__device__ __forceinline__ unsigned lanemask_gt() { return ~lanemask_le(); }
__device__ __forceinline__ unsigned lanemask_ge() { return ~lanemask_lt(); }

// The thread's place in its block, and its warp's.
__device__ __forceinline__ unsigned thread_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ __forceinline__ unsigned warp_id() { return thread_in_block() / warp_size; }

// The lanes whose value has the same bits as this lane's.
template <class Value> __device__ inline unsigned match_any_sync(unsigned mask, Value value) {
  static_assert(sizeof value <= 8, "Values of up to 64 bits can be matched.");
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
#if __CUDA_ARCH__ >= 700
  return sizeof value > 4 ? __match_any_sync(mask, bits) : __match_any_sync(mask, unsigned(bits));
#else
  unsigned found = 0;
  for (unsigned rest = ballot_sync(mask, 1); rest != 0;) {
    const bool is_same = bits == shfl_sync(mask, bits, __ffs(int(rest)) - 1);
    const unsigned same = ballot_sync(mask, is_same);
    if (is_same) found = same;
    rest &= ~same;
  }
  return found;
#endif
}

template <class Value> __device__ inline unsigned match_all_sync(unsigned mask, Value value, int *all_match) {
  *all_match = match_any_sync(mask, value) == ballot_sync(mask, 1);
  return *all_match ? mask : 0;
}

namespace detail {
template <class Value, class Combine> __device__ inline Value fold_lanes(unsigned mask, Value value, Combine combine) {
  unsigned rest = ballot_sync(mask, 1);
  if (rest == ~0u) {
    for (int bit = warp_size / 2; bit > 0; bit /= 2) value = combine(value, shfl_xor_sync(mask, value, bit));
    return value;
  }
  Value total = shfl_sync(mask, value, __ffs(int(rest)) - 1);
  while (rest &= rest - 1) total = combine(total, shfl_sync(mask, value, __ffs(int(rest)) - 1));
  return total;
}
}  // namespace detail

#if __CUDA_ARCH__ >= 800
#define PW_REDUCE_BODY(name, Value, result) return __##name(mask, value);
#else
#define PW_REDUCE_BODY(name, Value, result) \
  return detail::fold_lanes(mask, value, [](Value left, Value right) { return Value(result); });
#endif
#define PW_REDUCE(name, Value, result) \
  __device__ inline Value name(unsigned mask, Value value) { PW_REDUCE_BODY(name, Value, result) }
PW_REDUCE(reduce_add_sync, int, unsigned(left) + unsigned(right))
PW_REDUCE(reduce_add_sync, unsigned, left + right)
PW_REDUCE(reduce_min_sync, int, left < right ? left : right)
PW_REDUCE(reduce_min_sync, unsigned, left < right ? left : right)
PW_REDUCE(reduce_max_sync, int, left > right ? left : right)
PW_REDUCE(reduce_max_sync, unsigned, left > right ? left : right)
PW_REDUCE(reduce_and_sync, unsigned, left & right)
PW_REDUCE(reduce_or_sync, unsigned, left | right)
PW_REDUCE(reduce_xor_sync, unsigned, left ^ right)
#undef PW_REDUCE
#undef PW_REDUCE_BODY

}  // namespace pw
