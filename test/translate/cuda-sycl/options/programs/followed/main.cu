// Allocations that reach their kernels through copies, parameters and returns.
#include <cstdio>

template <class T> __global__ void scale(T *values, const T *factor, int count) {
  if (threadIdx.x < count) values[threadIdx.x] *= factor ? *factor : 2;
}

static int *zeroed(int count) {
  int *made = nullptr;
  cudaMalloc((void **)&made, count * sizeof(int));
  cudaMemset(made, 0, count * sizeof(int));
  return made;
}

void twice(int *values, const int *factor) {
  for (int round = 0; round < 2; round++) scale<<<1, 32>>>(values, factor, 3);
}

int main() {
  int host[4] = {1, 2, 3, 4}, *first, three = 3, *factor = zeroed(1);
  first = zeroed(4);
  cudaMemcpy(first, host, 3 * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpyAsync(factor, &three, sizeof three, cudaMemcpyHostToDevice);
  int *alias = first, *second = zeroed(4);
  twice(alias, factor);
  cudaMemcpy(second, first, sizeof host, cudaMemcpyDeviceToDevice);
  cudaFree(factor);
  factor = nullptr;
  scale<int><<<1, 32>>>(second, factor, 2);
  cudaMemcpy(host, second, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", host[0], host[1], host[2], host[3]);
  printf("too long: %d\n", cudaMemset(second, 0, 1 << 30) == cudaErrorInvalidValue);
}
