// Relaxed atomics on a pointer into global or local memory. Each returns the old value.
#pragma once
#include "errors.hpp"
#include "vectors.hpp"

namespace pw {

// Not every device has system scope, and on those that share the host's memory, device scope reaches as far.
#ifdef __NVPTX__
constexpr auto system_scope = sycl::memory_scope::system;
#else
constexpr auto system_scope = sycl::memory_scope::device;
#endif

namespace detail {

template <sycl::memory_scope Scope, class T> auto atomic(T *where) {
  return sycl::atomic_ref<T, sycl::memory_order::relaxed, Scope>(*where);
}

template <class T> constexpr bool has_atomic_ref = std::is_arithmetic_v<T> && sizeof(T) >= 4;

// Stores `desired` if the value is `expected`, and returns the old value.
template <sycl::memory_scope Scope, class T> T compare_exchange(T *where, T expected, T desired) {
#ifdef __NVPTX__
  // There, atomic_ref puts a fence across the whole system before even a relaxed exchange.
  if constexpr (Scope != system_scope) {
    __scoped_atomic_compare_exchange(where, &expected, &desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    return expected;
  }
#endif
  return atomic<Scope>(where).compare_exchange_strong(expected, desired), expected;
}

// Replaces a value of two or four bytes by `change(value)`, through the word that holds it.
template <sycl::memory_scope Scope, class T, class Change> T atomic_update(T *where, Change change) {
  using bits = std::conditional_t<sizeof(T) == 2, unsigned short, unsigned>;
  const unsigned offset = sizeof(T) == 2 ? reinterpret_cast<std::uintptr_t>(where) & 2 : 0, shift = 8 * offset;
  unsigned *word = reinterpret_cast<unsigned *>(reinterpret_cast<char *>(where) - offset);
  const unsigned others = ~(unsigned(bits(~0u)) << shift);
  for (unsigned seen = atomic<Scope>(word).load();;) {
    const T old = sycl::bit_cast<T>(bits(seen >> shift));
    const unsigned changed = (seen & others) | unsigned(sycl::bit_cast<bits>(T(change(old)))) << shift;
    const unsigned assumed = std::exchange(seen, compare_exchange<Scope>(word, seen, changed));
    if (seen == assumed) return old;
  }
}

template <class T, class = void> struct lane_of { using type = T; };
template <class T> struct lane_of<T, std::void_t<decltype(T::x)>> { using type = decltype(T::x); };

// Adds a half, a bfloat16 or a pair of them.
template <sycl::memory_scope Scope, class T> T add_16_bit(T *where, T value) {
#if defined(__NVPTX__) && __SYCL_CUDA_ARCH__ >= 700
  constexpr bool is_half = std::is_same_v<typename lane_of<T>::type, sycl::half>;
  if constexpr (Scope != system_scope && !std::is_integral_v<T> && (is_half || __SYCL_CUDA_ARCH__ >= 900)) {
    auto bits = sycl::bit_cast<std::conditional_t<sizeof(T) == 2, unsigned short, unsigned>>(value);
#define PW_ADD(type, kind) asm volatile("atom.add.noftz." type " %0, [%1], %0;" : "+" kind(bits) : "l"(where) : "memory")
    if constexpr (sizeof(T) == 2 && is_half) PW_ADD("f16", "h");
    else if constexpr (sizeof(T) == 2) PW_ADD("bf16", "h");
    else if constexpr (is_half) PW_ADD("f16x2", "r");
    else PW_ADD("bf16x2", "r");
#undef PW_ADD
    return sycl::bit_cast<T>(bits);
  }
#endif
  return atomic_update<Scope>(where, [=](T old) { return old + value; });
}

}  // namespace detail

#define PW_ATOMIC template <sycl::memory_scope Scope = sycl::memory_scope::device, class T>
#define PW_NATIVE_ATOMIC(name, method) \
  PW_ATOMIC T name(T *where, detail::exactly<T> value) { return detail::atomic<Scope>(where).method(value); }

PW_NATIVE_ATOMIC(atomic_sub, fetch_sub)
PW_NATIVE_ATOMIC(atomic_min, fetch_min)
PW_NATIVE_ATOMIC(atomic_max, fetch_max)
PW_NATIVE_ATOMIC(atomic_and, fetch_and)
PW_NATIVE_ATOMIC(atomic_or, fetch_or)
PW_NATIVE_ATOMIC(atomic_xor, fetch_xor)
PW_NATIVE_ATOMIC(atomic_exchange, exchange)

PW_ATOMIC T atomic_add(T *where, detail::exactly<T> value) {
  if constexpr (detail::has_atomic_ref<T>) return detail::atomic<Scope>(where).fetch_add(value);
  else if constexpr (std::is_same_v<T, float2>) return {atomic_add<Scope>(&where->x, value.x), atomic_add<Scope>(&where->y, value.y)};
  else if constexpr (std::is_same_v<T, float4>)
    return {atomic_add<Scope>(&where->x, value.x), atomic_add<Scope>(&where->y, value.y),
            atomic_add<Scope>(&where->z, value.z), atomic_add<Scope>(&where->w, value.w)};
  else return detail::add_16_bit<Scope>(where, value);
}

PW_ATOMIC T atomic_compare_exchange(T *where, detail::exactly<T> expected, detail::exactly<T> desired) {
  if constexpr (detail::has_atomic_ref<T>) return detail::compare_exchange<Scope>(where, expected, desired);
  else return detail::atomic_update<Scope>(where, [=](T old) { return old == expected ? desired : old; });
}

// Counts up to `limit`, then starts again at 0.
PW_ATOMIC T atomic_increment(T *where, unsigned limit) {
#ifdef __NVPTX__
  if constexpr (Scope != system_scope) return __nvvm_atom_inc_gen_ui(where, limit);
#endif
  return detail::atomic_update<Scope>(where, [=](unsigned old) { return old >= limit ? 0 : old + 1; });
}

// Counts down to 0, then starts again at `limit`.
PW_ATOMIC T atomic_decrement(T *where, unsigned limit) {
#ifdef __NVPTX__
  if constexpr (Scope != system_scope) return __nvvm_atom_dec_gen_ui(where, limit);
#endif
  return detail::atomic_update<Scope>(where, [=](unsigned old) { return old == 0 || old > limit ? limit : old - 1; });
}

// Atomics that name their ordering. The scope is at least the device.
using order = sycl::memory_order;
template <class T> T atomic_load(const T *where, order ordering, sycl::memory_scope = system_scope) {
  return detail::atomic<system_scope>(const_cast<T *>(where)).load(ordering);
}
template <class T> void atomic_store(T *where, detail::exactly<T> value, order ordering, sycl::memory_scope = system_scope) {
  detail::atomic<system_scope>(where).store(value, ordering);
}
#define PW_ORDERED_ATOMIC(method)                                                                                          \
  template <class T> T ordered_##method(T *where, detail::exactly<T> value, order ordering, sycl::memory_scope = system_scope) { \
    return detail::atomic<system_scope>(where).method(value, ordering);                                                    \
  }

PW_ORDERED_ATOMIC(fetch_add) PW_ORDERED_ATOMIC(fetch_sub) PW_ORDERED_ATOMIC(fetch_min) PW_ORDERED_ATOMIC(fetch_max)
PW_ORDERED_ATOMIC(fetch_and) PW_ORDERED_ATOMIC(fetch_or) PW_ORDERED_ATOMIC(fetch_xor) PW_ORDERED_ATOMIC(exchange)

#undef PW_ORDERED_ATOMIC
#undef PW_NATIVE_ATOMIC
#undef PW_ATOMIC

}  // namespace pw
