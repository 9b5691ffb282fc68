// Every way in which the standard dialect must bring the work-item, local memory and output to a function.
#include <cstdio>
#include <cuda_bf16.h>

extern __shared__ int extra[];
__shared__ int everywhere;
__device__ int calls;

__device__ int lane(void);
struct Counter {
  int base;
  __device__ int at() const { return base + lane(); }
};
__device__ int lane(void) { return threadIdx.x; }

// Two instances have the same type, and each needs memory of its own.
template <int Step> __device__ int *cells() {
  __shared__ int own[8];
  own[threadIdx.x] = Step * threadIdx.x;
  return own;
}

template <int Size> __global__ void mix(int *out) {
  __shared__ int mine[Size], *unused;
  const auto mirrored = [] { return blockDim.x - 1 - threadIdx.x; };
  const int *twos = cells<2>(), *threes = cells<3>();
  mine[lane()] = Counter{100}.at();
  extra[lane()] = 1000 * lane();
  if (lane() == 0) everywhere = Size;
  const int odd = __syncthreads_count(lane() % 2);
  out[lane()] = twos[mirrored()] + threes[mirrored()] + mine[mirrored()] + extra[mirrored()] + everywhere + odd;
  atomicAdd(&calls, 1);
}

__global__ void show(const char *text, unsigned long long big) {
  printf("[%*d] [%-4s] [%.*f] %d%% %s\n", 4, 7, "ab", 2, 1.5, 5, text);
  printf("%llx %lld %x %d\n", __umul64hi(big, big), __mul64hi(big, 3), __brev(big), __rhadd(-3, 8));
  printf("%g\n", __bfloat162float(__float2bfloat16(3.14159f) * __float2bfloat16(2.0f)));
}

int main() {
  int *out, host[8], count;
  cudaMalloc(&out, sizeof host);
  void (*chosen[])(int *) = {mix<8>, mix<64>};
  for (auto kernel : chosen) {
    kernel<<<1, 8, sizeof host>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[0], host[7]);
  }
  cudaMemcpyFromSymbol(&count, calls, sizeof count);
  printf("%d calls\n", count);
  cudaMemcpy(out, "text", 5, cudaMemcpyHostToDevice);
  show<<<1, 1>>>((const char *)out, 0xfedcba9876543210);
  cudaDeviceSynchronize();
}
