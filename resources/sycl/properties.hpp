// What a device offers. Every device reports level 8.0, which is also the level that
// device code is compiled for (PW_DEVICE_LEVEL), so that host and device take matching branches.
#pragma once
#include "device_properties.h"
#include "queues.hpp"

#include <cstring>

namespace pw {

enum compute_mode { compute_mode_default, compute_mode_exclusive, compute_mode_prohibited, compute_mode_exclusive_process };
using uuid = pw_uuid;
using device_properties = pw_device_properties;

namespace detail {

inline device_properties query_properties(const sycl::device &device) {
  namespace info = sycl::info::device;
  device_properties found;
  device.get_info<info::name>().copy(found.name, sizeof found.name - 1);
  found.totalGlobalMem = device.get_info<info::global_mem_size>();
  found.sharedMemPerBlockOptin = found.sharedMemPerMultiprocessor = device.get_info<info::local_mem_size>();
  found.sharedMemPerBlock = std::min<size_t>(found.sharedMemPerBlockOptin, 48 * 1024);
  found.maxThreadsPerBlock = int(std::min<size_t>(device.get_info<info::max_work_group_size>(), 1024));
  found.maxThreadsDim[0] = found.maxThreadsDim[1] = found.maxThreadsPerBlock;
  found.maxThreadsDim[2] = 64;
  found.multiProcessorCount = int(device.get_info<info::max_compute_units>());
  // Some virtual machines hide the clock rate, and programs divide by it.
  found.clockRate = 1000 * int(std::max(1000u, device.get_info<info::max_clock_frequency>()));
  found.l2CacheSize = int(device.get_info<info::global_mem_cache_size>());
#ifndef PW_STANDARD
  namespace intel = sycl::ext::intel::info::device;
  if (device.has(sycl::aspect::ext_intel_memory_clock_rate)) found.memoryClockRate = 1000 * int(device.get_info<intel::memory_clock_rate>());
  if (device.has(sycl::aspect::ext_intel_memory_bus_width)) found.memoryBusWidth = int(device.get_info<intel::memory_bus_width>());
#endif
  found.canMapHostMemory = device.has(sycl::aspect::usm_host_allocations);
  found.managedMemory = found.concurrentManagedAccess = device.has(sycl::aspect::usm_shared_allocations);
  return found;
}

// Asked once, since programs read properties between launches.
inline const device_properties &properties_of(int index) {
  static const auto all = [] {
    std::vector<device_properties> list;
    for (const auto &state : devices()) list.push_back(query_properties(state.device));
    return list;
  }();
  return all[index];
}

}  // namespace detail

inline error get_device_properties(device_properties *result, int index) {
  if (!detail::is_device(index)) return detail::fail(error_invalid_device);
  return *result = detail::properties_of(index), success;
}

#define PW_ATTRIBUTES(X)                                                                                                 \
  X(max_threads_per_block, maxThreadsPerBlock) X(max_block_dim_x, maxThreadsDim[0]) X(max_block_dim_y, maxThreadsDim[1]) \
  X(max_block_dim_z, maxThreadsDim[2]) X(max_grid_dim_x, maxGridSize[0]) X(max_grid_dim_y, maxGridSize[1])               \
  X(max_grid_dim_z, maxGridSize[2]) X(warp_size, warpSize) X(max_shared_memory_per_block, sharedMemPerBlock)             \
  X(max_shared_memory_per_block_optin, sharedMemPerBlockOptin) X(total_constant_memory, totalConstMem)                   \
  X(max_shared_memory_per_multiprocessor, sharedMemPerMultiprocessor) X(max_registers_per_block, regsPerBlock)           \
  X(max_registers_per_multiprocessor, regsPerMultiprocessor) X(clock_rate, clockRate) X(l2_cache_size, l2CacheSize)      \
  X(memory_clock_rate, memoryClockRate) X(global_memory_bus_width, memoryBusWidth) X(integrated, integrated)             \
  X(multi_processor_count, multiProcessorCount) X(max_threads_per_multi_processor, maxThreadsPerMultiProcessor)          \
  X(max_blocks_per_multiprocessor, maxBlocksPerMultiProcessor) X(can_map_host_memory, canMapHostMemory)                  \
  X(compute_mode, computeMode) X(compute_capability_major, major) X(compute_capability_minor, minor)                     \
  X(concurrent_kernels, concurrentKernels) X(gpu_overlap, deviceOverlap) X(async_engine_count, asyncEngineCount)         \
  X(unified_addressing, unifiedAddressing) X(managed_memory, managedMemory) X(ecc_enabled, ECCEnabled)                   \
  X(concurrent_managed_access, concurrentManagedAccess) X(pageable_memory_access, pageableMemoryAccess)                  \
  X(cooperative_launch, cooperativeLaunch) X(kernel_exec_timeout, kernelExecTimeoutEnabled) X(max_pitch, memPitch)       \
  X(texture_alignment, textureAlignment) X(pci_bus_id, pciBusID) X(pci_device_id, pciDeviceID)                           \
  X(pci_domain_id, pciDomainID) X(memory_pools_supported, memoryPoolsSupported)

enum device_attribute {
#define PW_ENUMERATOR(name, field) dev_attr_##name,
  PW_ATTRIBUTES(PW_ENUMERATOR)
#undef PW_ENUMERATOR
};

inline error get_device_attribute(int *result, device_attribute which, int index) {
  if (!detail::is_device(index)) return detail::fail(error_invalid_device);
  switch (which) {
#define PW_CASE(name, field) case dev_attr_##name: return *result = int(detail::properties_of(index).field), success;
    PW_ATTRIBUTES(PW_CASE)
#undef PW_CASE
  }
  return detail::fail(error_invalid_value);
}
#undef PW_ATTRIBUTES

inline error choose_device(int *index, const device_properties *) { return *index = 0, success; }
inline error get_api_level(int *level) { return *level = PW_API_LEVEL, success; }

// Occupancy is estimated from the device's limits; a kernel's use of registers is not known.
template <class Kernel> error max_groups_per_compute_unit(int *count, Kernel, int group_size, size_t local_bytes, unsigned = 0) {
  if (group_size <= 0) return detail::fail(error_invalid_value);
  const device_properties &device = detail::properties_of(detail::current_device);
  *count = std::min(device.maxBlocksPerMultiProcessor, device.maxThreadsPerMultiProcessor / group_size);
  if (local_bytes) *count = std::min(*count, int(device.sharedMemPerMultiprocessor / local_bytes));
  return success;
}

// The largest size that any kernel can be launched with, however many registers it needs.
constexpr int safe_group_size = 256;

template <class Kernel> error suggest_launch_size(int *groups, int *group_size, Kernel kernel, size_t local_bytes = 0, int limit = 0) {
  const device_properties &device = detail::properties_of(detail::current_device);
  *group_size = std::min({safe_group_size, device.maxThreadsPerBlock, limit > 0 ? limit : safe_group_size});
  max_groups_per_compute_unit(groups, kernel, *group_size, local_bytes);
  return *groups *= device.multiProcessorCount, success;
}

struct kernel_attributes {
  size_t sharedSizeBytes = 0, constSizeBytes = 0, localSizeBytes = 0;
  int maxThreadsPerBlock = safe_group_size, numRegs = 32, ptxVersion = 80, binaryVersion = 80, maxDynamicSharedSizeBytes = 48 * 1024;
};

template <class Kernel> error get_kernel_attributes(kernel_attributes *result, Kernel) { return *result = {}, success; }

}  // namespace pw
