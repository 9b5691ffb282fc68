// On Intel's CPU runtime, one kernel's test of its index can change that of another in the same image.
#include <cstdio>

__global__ void start(int *cells) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) cells[i] = 1000;
}

__global__ void count(int *cells, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) cells[i] += 1;
}

int main() {
  int *cells, sum = 0;
  cudaMallocManaged(&cells, 64 * sizeof(int));
  cudaMemset(cells, 0, 64 * sizeof(int));
  start<<<4, 16>>>(cells);
  count<<<4, 16>>>(cells, 37);
  cudaDeviceSynchronize();
  for (int i = 0; i < 64; i++) sum += cells[i];
  printf("sum %d\n", sum);
}
