// A clock for device code. Only NVIDIA's counts cycles. Elsewhere it advances each time that it is read, so that
// loops which wait on it end.
#pragma once
#include <sycl/sycl.hpp>

namespace pw {

namespace detail {
static sycl::ext::oneapi::experimental::device_global<long long> clock_readings;
}

[[maybe_unused]] static long long device_clock() {
#ifdef __NVPTX__
  return __nvvm_read_ptx_sreg_clock64();
#else
  constexpr long long cycles_per_reading = 1000;
  using counter = sycl::atomic_ref<long long, sycl::memory_order::relaxed, sycl::memory_scope::device>;
  return counter(detail::clock_readings.get()).fetch_add(cycles_per_reading);
#endif
}

}  // namespace pw
