// Cache, scheduling and size hints. SYCL leaves these choices to the device, and none changes a result.
#pragma once
#include "errors.hpp"

namespace pw {

enum func_cache { func_cache_prefer_none, func_cache_prefer_shared, func_cache_prefer_l1, func_cache_prefer_equal };
enum limit { limit_stack_size, limit_printf_fifo_size, limit_malloc_heap_size };
enum shared_mem_config { shared_mem_bank_size_default, shared_mem_bank_size_four_byte, shared_mem_bank_size_eight_byte };
enum : int {
  func_attribute_max_dynamic_shared_memory_size = 8, func_attribute_preferred_shared_memory_carveout,
  sharedmem_carveout_default = -1, sharedmem_carveout_max_l1 = 0, sharedmem_carveout_max_shared = 100,
  device_schedule_auto = 0, device_schedule_spin = 1, device_schedule_yield = 2, device_schedule_blocking_sync = 4,
  device_blocking_sync = 4, device_map_host = 8, device_lmem_resize_to_max = 16,
};

template <class... Hints> error tuning_hint(Hints...) { return success; }
inline error get_hint(func_cache *preference) { return *preference = func_cache_prefer_none, success; }
inline error get_hint(shared_mem_config *banks) { return *banks = shared_mem_bank_size_four_byte, success; }

// SYCL's runtime keeps its own pool of freed memory, which takes no settings.
using memory_pool = struct no_pool *;
constexpr int pool_release_threshold = 4;
inline error get_memory_pool(memory_pool *pool, int) { return *pool = nullptr, success; }

namespace detail {
inline size_t limits[] = {1024, 1 << 20, 8 << 20};
}

inline error set_limit(limit which, size_t value) { return detail::limits[which] = value, success; }
inline error get_limit(size_t *value, limit which) { return *value = detail::limits[which], success; }

}  // namespace pw
