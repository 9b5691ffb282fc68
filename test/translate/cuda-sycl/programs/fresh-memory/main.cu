// CUDA does not promise it, but a GPU's fresh memory reads as zero, and programs add to sums that they never cleared.
#include <cstdio>
#include <cstdlib>
#include <cstring>

__global__ void addAll(const int *cells, int n, int *sum) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(sum, cells[i] + 1);
}

int main() {
  const int n = 10000;
  int *cells, *sum;
  cudaFree(0);
  // Leaves other values in the host's heap.
  void *volatile used[64];
  for (auto &block : used) block = memset(malloc(n * sizeof(int)), 1, n * sizeof(int));
  for (int i = 0; i < 63; i++) free(used[i]);
  cudaMalloc(&cells, n * sizeof(int));
  cudaMallocManaged(&sum, sizeof(int));
  addAll<<<1, 32>>>(cells, n, sum);
  cudaDeviceSynchronize();
  printf("sum %d\n", *sum);
}
