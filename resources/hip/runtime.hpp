// Runtime calls whose HIP counterparts would mislead a program that was written for CUDA.
#pragma once
#include "platform.hpp"

namespace pw {

// Kernels of this port work in warps of 32 lanes on every GPU, so host code must size its launches for 32 too.
inline hipError_t get_device_properties(hipDeviceProp_t *properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) properties->warpSize = 32;
  return status;
}
inline hipError_t get_device_attribute(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = 32;
  return status;
}

// On AMD GPUs these two always fail, which would end a program that checks its calls.
#ifdef __HIP_PLATFORM_NVIDIA__
inline hipError_t profiler_start() { return hipProfilerStart(); }
inline hipError_t profiler_stop() { return hipProfilerStop(); }
#else
inline hipError_t profiler_start() { return hipSuccess; }
inline hipError_t profiler_stop() { return hipSuccess; }
#endif

}  // namespace pw
