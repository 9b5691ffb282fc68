// Loads and stores that carried cache hints.
#pragma once
#include "errors.hpp"

namespace pw {

template <class T> T load(const T *from) { return *from; }
template <class T> T load_read_only(const T *from) {
#ifdef __NVPTX__
  if constexpr (std::is_same_v<T, float>) return __nvvm_ldg_f(from);
  if constexpr (std::is_same_v<T, double>) return __nvvm_ldg_d(from);
  if constexpr (std::is_same_v<T, int>) return __nvvm_ldg_i(from);
  if constexpr (std::is_same_v<T, unsigned>) return __nvvm_ldg_ui(from);
#endif
  return *from;
}
template <class T> T load_volatile(const T *from) {
  if constexpr (std::is_scalar_v<T>) return *static_cast<const volatile T *>(from);
  else return *from;
}
template <class T> void store(T *to, detail::exactly<T> value) { *to = value; }

}  // namespace pw
