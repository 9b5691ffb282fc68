// The order of a radix sort.
#pragma once
#include <sycl/sycl.hpp>

namespace pw::detail {

// An unsigned integer that sorts as the key does.
template <class Key> auto sortable_bits(Key key) {
  using narrow = std::conditional_t<sizeof(Key) == 1, uint8_t, uint16_t>;
  using bits = std::conditional_t<sizeof(Key) == 8, uint64_t, std::conditional_t<sizeof(Key) == 4, uint32_t, narrow>>;
  constexpr bits sign = bits(1) << (8 * sizeof(Key) - 1);
  const bits own = sycl::bit_cast<bits>(key);
  if constexpr (std::is_integral_v<Key>) return bits(std::is_signed_v<Key> ? own ^ sign : own);
  else return bits(own > sign ? ~own : own | sign);  // Both zeros are alike.
}

}  // namespace pw::detail
