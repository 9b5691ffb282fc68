// Runtime calls whose HIP counterparts would mislead a program that was written for CUDA. C code may use them.
#pragma once
#include "platform.hpp"
#include <hip/hip_runtime_api.h>

// Kernels of this port work in warps of 32 lanes on every GPU, so host code must size its launches for 32 too.
static inline hipError_t pw_get_device_properties(hipDeviceProp_t *properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) properties->warpSize = 32;
  return status;
}
static inline hipError_t pw_get_device_attribute(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = 32;
  return status;
}

// On AMD GPUs these two always fail, which would end a program that checks its calls.
#ifdef __HIP_PLATFORM_NVIDIA__
static inline hipError_t pw_profiler_start(void) { return hipProfilerStart(); }
static inline hipError_t pw_profiler_stop(void) { return hipProfilerStop(); }
#else
static inline hipError_t pw_profiler_start(void) { return hipSuccess; }
static inline hipError_t pw_profiler_stop(void) { return hipSuccess; }
#endif
