// Volatile device variables with first values, which the host also copies to and from.
#include <cstdio>

volatile __device__ int flag = 3;
__device__ volatile int counts[2] = {10, 20};
__managed__ volatile int seen = 5;

__global__ void step() {
  atomicAdd((int *)&flag, 1);
  counts[1] = counts[0] + counts[1] + flag;
  seen = seen + 1;
}

int main() {
  const int first = 100;
  int values[2], last;
  cudaMemcpyToSymbol(counts, &first, sizeof first);
  step<<<1, 1>>>();
  cudaMemcpyFromSymbol(values, counts, sizeof values);
  cudaMemcpyFromSymbol(&last, flag, sizeof last);
  printf("%d %d %d %d\n", values[0], values[1], last, seen);
}
