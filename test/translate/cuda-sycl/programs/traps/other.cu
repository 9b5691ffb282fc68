#include "other.h"

__device__ int table[4] = {10, 20, 30, 40};

__device__ int fromOtherFile(int index) { return table[index] + 1; }

__device__ int *dynamicCells() {
  extern __shared__ int cells[];
  return cells;
}

__global__ void collectivesUnderBranch(int *out) {
  __shared__ int partial[64];
  const int t = threadIdx.x;
  partial[t] = t;
  __syncthreads();
  if (t < 32) {
    volatile int *v = partial;
    v[t] += v[t + 32];
    v[t] += v[t + 16];
    v[t] += v[t + 8];
    v[t] += v[t + 4];
    v[t] += v[t + 2];
    v[t] += v[t + 1];
    int sum = t;
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
    if (t == 0) out[0] = v[0], out[1] = sum;
  }
}

void runUnoptimised(int *out) { collectivesUnderBranch<<<1, 64>>>(out); }
