// What differs between HIP on AMD and HIP on NVIDIA GPUs. The other support headers build on this one.
#pragma once

// A C compiler, unlike hipcc, says nothing of the platform.
#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define __HIP_PLATFORM_NVIDIA__
#elif !defined(__HIP_PLATFORM_NVIDIA__) && !defined(__HIP_PLATFORM_AMD__)
#define __HIP_PLATFORM_AMD__
#endif

#ifdef __HIP_PLATFORM_NVIDIA__
#define PW_CUDA_VERSION CUDART_VERSION
#ifdef __CUDA_ARCH__
#define PW_DEVICE_ARCH __CUDA_ARCH__
#endif
#else
// Tests of CUDA's version and architecture choose the branches that an A100 with CUDA 12.0 would take.
#define PW_CUDA_VERSION 12000
#ifdef __HIP_DEVICE_COMPILE__
#define PW_DEVICE_ARCH 800
#endif
#endif
#define PW_CUDA_MAJOR (PW_CUDA_VERSION / 1000)
#define PW_CUDA_MINOR (PW_CUDA_VERSION % 1000 / 10)

// After a function's parameters: it may repeat one of HIP's own overloads, and is then the one that is called.
#ifdef __HIP__
#define PW_PREFERRED __attribute__((enable_if(true, "")))
#else
#define PW_PREFERRED
#endif

// Opens a function that only some releases of HIP have. A template yields to HIP's own where there is one.
#define PW_FALLBACK template <int = 0> inline

#ifdef __cplusplus
#include <type_traits>
namespace pw {
template <class Number> using if_number = typename std::enable_if<std::is_arithmetic<Number>::value>::type;
}
#endif
