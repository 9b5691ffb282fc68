// Atomic operations that some or all releases of HIP lack on AMD GPUs.
#pragma once
#include <hip/hip_runtime.h>

#include "platform.hpp"

#ifdef __HIP_PLATFORM_NVIDIA__
#define PW_ATOMIC(operation) __nv_atomic_##operation
#define PW_ORDER(order) __NV_ATOMIC_##order
#define PW_SCOPE(scope) __NV_THREAD_SCOPE_##scope
#else
// CUDA's built-in atomics with a memory order. Each scope is served by the device's or a wider one.
#define PW_ATOMIC(operation) pw::atomic::operation
#define PW_ORDER(order) __ATOMIC_##order
#define PW_SCOPE(scope) 0

namespace pw {
namespace atomic {

template <class Value> __device__ inline Value load_n(const Value *from, int order, int = 0) {
  return __atomic_load_n(from, order);
}
template <class Value, class Given> __device__ inline void store_n(Value *to, Given value, int order, int = 0) {
  __atomic_store_n(to, value, order);
}
template <class Value> __device__ inline void load(Value *from, Value *result, int order, int = 0) {
  __atomic_load(from, result, order);
}
template <class Value> __device__ inline void store(Value *to, Value *value, int order, int = 0) {
  __atomic_store(to, value, order);
}
template <class Value, class Given>
__device__ inline bool compare_exchange_n(Value *at, Value *expected, Given value, bool, int success, int failure, int = 0) {
  return __atomic_compare_exchange_n(at, expected, value, false, success, failure);
}
__device__ inline void thread_fence(int order, int = 0) { __atomic_thread_fence(order); }
#define PW_UPDATE(name) \
  template <class Value, class Given> __device__ inline Value name(Value *at, Given value, int order, int = 0) { \
    return __atomic_##name(at, value, order); \
  }
PW_UPDATE(exchange_n)
PW_UPDATE(fetch_add)
PW_UPDATE(fetch_sub)
PW_UPDATE(fetch_and)
PW_UPDATE(fetch_or)
PW_UPDATE(fetch_xor)
PW_UPDATE(fetch_min)
PW_UPDATE(fetch_max)
#undef PW_UPDATE

// Replaces a value by `change(value)` and returns the old one. Values of 16 bits change within their word.
template <class Value, class Change> __device__ inline Value update(Value *at, Change change) {
  static_assert(sizeof(Value) <= 4, "The value must fit a word.");
  const size_t offset = size_t(at) & 3;
  unsigned *const word = (unsigned *)((char *)at - offset);
  for (unsigned seen = __atomic_load_n(word, __ATOMIC_RELAXED);;) {
    unsigned part = seen >> 8 * offset;
    Value before;
    __builtin_memcpy((void *)&before, &part, sizeof before);
    const Value after = change(before);
    __builtin_memcpy(&part, &after, sizeof after);
    const unsigned wanted = part << 8 * offset | (seen & ((1u << 8 * offset) - 1));
    if (__atomic_compare_exchange_n(word, &seen, wanted, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) return before;
  }
}

}  // namespace atomic
}  // namespace pw

#define PW_FOR_BLOCK(name) \
  template <class... Arguments> __device__ inline auto name##_block(Arguments... arguments) { return name(arguments...); }
#define PW_SIGNED_64(name, operation) \
  PW_FALLBACK __device__ long long name(long long *at, long long value) { return operation(at, value, __ATOMIC_RELAXED); }
PW_SIGNED_64(atomicMin, __atomic_fetch_min)
PW_SIGNED_64(atomicMax, __atomic_fetch_max)
PW_SIGNED_64(atomicAnd, __atomic_fetch_and)
PW_SIGNED_64(atomicOr, __atomic_fetch_or)
PW_SIGNED_64(atomicXor, __atomic_fetch_xor)

PW_FALLBACK __device__ unsigned short atomicCAS(unsigned short *at, unsigned short expected, unsigned short value) {
  return pw::atomic::update(at, [=](unsigned short old) { return old == expected ? value : old; });
}
PW_FALLBACK __device__ unsigned atomicInc_system(unsigned *at, unsigned last) {
  return pw::atomic::update(at, [=](unsigned old) { return old >= last ? 0 : old + 1; });
}
PW_FALLBACK __device__ unsigned atomicDec_system(unsigned *at, unsigned last) {
  return pw::atomic::update(at, [=](unsigned old) { return old == 0 || old > last ? last : old - 1; });
}

PW_FOR_BLOCK(atomicAdd)
PW_FOR_BLOCK(atomicSub)
PW_FOR_BLOCK(atomicMin)
PW_FOR_BLOCK(atomicMax)
PW_FOR_BLOCK(atomicAnd)
PW_FOR_BLOCK(atomicOr)
PW_FOR_BLOCK(atomicXor)
PW_FOR_BLOCK(atomicInc)
PW_FOR_BLOCK(atomicDec)
PW_FOR_BLOCK(atomicExch)
PW_FOR_BLOCK(atomicCAS)
#undef PW_SIGNED_64
#undef PW_FOR_BLOCK
#endif
