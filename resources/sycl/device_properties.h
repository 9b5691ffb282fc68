/* The fields of a device that ported code reads, for C and C++ alike. */
#pragma once
#include <stddef.h>

/* Fields that SYCL has no query for keep a value that is typical of GPUs. */
#ifdef __cplusplus
#define PW_IS(...) = __VA_ARGS__
#else
#define PW_IS(...)
#endif

typedef struct pw_uuid { char bytes[16]; } pw_uuid;

typedef struct pw_device_properties {
  char name[256] PW_IS({});
  pw_uuid uuid PW_IS({});
  size_t totalGlobalMem PW_IS(0), sharedMemPerBlock PW_IS(0), sharedMemPerBlockOptin PW_IS(0), sharedMemPerMultiprocessor PW_IS(0);
  size_t totalConstMem PW_IS(65536), memPitch PW_IS(0x7fffffff), textureAlignment PW_IS(512);
  size_t texturePitchAlignment PW_IS(32), surfaceAlignment PW_IS(512);
  size_t reservedSharedMemPerBlock PW_IS(0);
  int major PW_IS(8), minor PW_IS(0), warpSize PW_IS(32), regsPerBlock PW_IS(65536), regsPerMultiprocessor PW_IS(65536);
  int maxThreadsPerBlock PW_IS(0), maxThreadsDim[3] PW_IS({}), maxGridSize[3] PW_IS({0x7fffffff, 65535, 65535});
  int multiProcessorCount PW_IS(0), maxThreadsPerMultiProcessor PW_IS(2048), maxBlocksPerMultiProcessor PW_IS(32);
  int clockRate PW_IS(0), memoryClockRate PW_IS(1000000), memoryBusWidth PW_IS(64);
  int l2CacheSize PW_IS(0), persistingL2CacheMaxSize PW_IS(0);
  int maxTexture1D PW_IS(131072), maxTexture1DLinear PW_IS(1 << 28);
  int maxTexture2D[2] PW_IS({131072, 65536}), maxTexture3D[3] PW_IS({16384, 16384, 16384});
  int maxTexture1DLayered[2] PW_IS({32768, 2048}), maxTexture2DLayered[3] PW_IS({32768, 32768, 2048});
  int integrated PW_IS(0), canMapHostMemory PW_IS(0), managedMemory PW_IS(0);
  int concurrentManagedAccess PW_IS(0), pageableMemoryAccess PW_IS(0);
  int computeMode PW_IS(0), concurrentKernels PW_IS(1), deviceOverlap PW_IS(1), asyncEngineCount PW_IS(1), unifiedAddressing PW_IS(1);
  int kernelExecTimeoutEnabled PW_IS(0), ECCEnabled PW_IS(0), tccDriver PW_IS(0);
  int isMultiGpuBoard PW_IS(0), computePreemptionSupported PW_IS(0);
  int cooperativeLaunch PW_IS(0), cooperativeMultiDeviceLaunch PW_IS(0);
  int streamPrioritiesSupported PW_IS(0), memoryPoolsSupported PW_IS(1);
  int maxTexture1DMipmap PW_IS(32768), maxTexture2DMipmap[2] PW_IS({32768, 32768});
  int maxTexture2DLinear[3] PW_IS({131072, 65000, 2097120});
  int maxTexture2DGather[2] PW_IS({32768, 32768}), maxTexture3DAlt[3] PW_IS({8192, 8192, 32768});
  int maxTextureCubemap PW_IS(0), maxTextureCubemapLayered[2] PW_IS({});
  int maxSurfaceCubemap PW_IS(0), maxSurfaceCubemapLayered[2] PW_IS({});
  int maxSurface1D PW_IS(32768), maxSurface2D[2] PW_IS({131072, 65536}), maxSurface3D[3] PW_IS({16384, 16384, 16384});
  int maxSurface1DLayered[2] PW_IS({32768, 2048}), maxSurface2DLayered[3] PW_IS({32768, 32768, 2048});
  int globalL1CacheSupported PW_IS(1), localL1CacheSupported PW_IS(1);
  int singleToDoublePrecisionPerfRatio PW_IS(2), multiGpuBoardGroupID PW_IS(0);
  int pageableMemoryAccessUsesHostPageTables PW_IS(0), directManagedMemAccessFromHost PW_IS(0), hostNativeAtomicSupported PW_IS(0);
  int canUseHostPointerForRegisteredMem PW_IS(0), hostRegisterSupported PW_IS(1), hostRegisterReadOnlySupported PW_IS(0);
  int accessPolicyMaxWindowSize PW_IS(0), clusterLaunch PW_IS(0), ipcEventSupported PW_IS(0), gpuDirectRDMASupported PW_IS(0);
  int pciBusID PW_IS(0), pciDeviceID PW_IS(0), pciDomainID PW_IS(0);
} pw_device_properties;

#undef PW_IS
