// Intel's CPU runtime loses the work-item at an inclusive bound that starts a work-group.
#include <cstdio>

__global__ void mark(int *cells, int last, int rows) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x <= last && y < rows) cells[y * 64 + x] = 1;
}

int main() {
  int *cells;
  cudaMallocManaged(&cells, 64 * 64 * sizeof(int));
  for (int last = 31; last < 34; last++) {
    cudaMemset(cells, 0, 64 * 64 * sizeof(int));
    mark<<<dim3(4, 8), dim3(16, 8)>>>(cells, last, 10);
    cudaDeviceSynchronize();
    int marked = 0;
    for (int i = 0; i < 64 * 64; i++) marked += cells[i];
    printf("%d marked\n", marked);
  }
}
