// Calls whose overloads or default arguments differ in HIP, and device functions that it lacks.
#include <cstdio>
#include <cuComplex.h>
#include <cuda.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>

enum { MASK1 = 3 };

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *at, double value) { return 0; }
#endif
static __device__ float atomicMax(float *at, float value) { return __int_as_float(atomicMax((int *)at, __float_as_int(value))); }
__device__ float2 __shfl_xor_sync(unsigned mask, float2 pair, int bits) {
  return {__shfl_xor_sync(mask, pair.x, bits), __shfl_xor_sync(mask, pair.y, bits)};
}

struct Results { __half2 halves; __nv_bfloat16 brains[2]; float most; long long least; unsigned short claim; int count; };
__constant__ int offset;

template <int Step> __global__ void __launch_bounds__(64, 2) gather(Results *results, const float4 *loaded) {
  register int lane = threadIdx.x % warpSize;
  auto thread = threadIdx.x;
  thread += offset;
  const float2 pair = __shfl_xor_sync(~0u, make_float2(lane, __ldcg(loaded).x), MASK1);
  atomicAdd(&results->halves, __hmax2(__floats2half2_rn(1, -1), __float2half2_rn(0.5f)));
  atomicAdd(&results->brains[lane % 2], hsqrt(__hfma(__int2bfloat16_rn(2), __float2bfloat16(2), __float2bfloat16(0))));
  atomicMax(&results->most, pair.x + cuCabsf(make_cuFloatComplex(3, 4)));
  atomicMin(&results->least, -(long long)thread);
  atomicCAS(&results->claim, (unsigned short)0, (unsigned short)7);
  atomicAdd_block(&results->count, Step);
}

const char *describe(cudaError_t status) {
  switch (status) {
    case cudaErrorJitCompilerNotFound: return "no compiler";
    case cudaSuccess: return "fine";
    default: return "failed";
  }
}

int main() {
  nvtxRangePushA("all");
  cudaStream_t stream;
  cudaEvent_t event;
  cudaStreamCreate(&stream);
  cudaEventCreate(&event, cudaEventDisableTiming);
  nvtxNameCudaDeviceA(0, "first");
  nvtxNameCudaStreamA(stream, "work");
  nvtxNameCudaEventA(event, "done");
  nvtxNameOsThreadA(1, "main");
  Results *host, *results;
  float4 *loaded;
  size_t pitch;
  cudaMallocHost(&host, sizeof *host);
  cudaMallocAsync(&results, sizeof *results, stream);
  cudaMallocPitch(&loaded, &pitch, sizeof *loaded, 1);
  cudaMemsetAsync(results, 0, sizeof *results, stream);
  const int hundred = 100;
  cudaMemcpyToSymbolAsync(offset, &hundred, sizeof hundred);
  cudaEventRecord(event);
  cudaStreamWaitEvent(stream, event);
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, gather<1>);
  cudaFuncSetCacheConfig(gather<1>, cudaFuncCachePreferL1);
  gather<1> << <1, 64, 0, stream >> > (results, loaded);
  void *arguments[] = {&results, &loaded};
  cudaLaunchKernel(gather<2>, dim3(1), dim3(32), arguments);
  cudaMemcpy(host, results, sizeof *host, cudaMemcpyDeviceToHost);
  printf("%g %g %g %g %lld %d %d\n", __low2float(host->halves), __high2float(host->halves), float(host->brains[1]), host->most, host->least, host->claim, host->count);
  cudaFreeHost(host);
  nvtxRangePop();
  puts(describe(cudaDeviceSynchronize()));
}
