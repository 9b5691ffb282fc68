// A function of the program's own with a name that cooperative groups have too, called with each kind of group.
#include <cooperative_groups.h>
#include <cstdio>
using namespace cooperative_groups;

__device__ int reduce(thread_group group, int *cells, int value) {
  cells[group.thread_rank()] = value;
  group.sync();
  int sum = 0;
  for (unsigned rank = 0; rank < group.size(); rank++) sum += cells[rank];
  group.sync();
  return sum;
}

__global__ void sums(int *out) {
  __shared__ int cells[32];
  const int first = threadIdx.x / 8 * 8, value = threadIdx.x;
  const int fixed = reduce(tiled_partition<8>(this_thread_block()), cells + first, value);
  const int chosen = reduce(tiled_partition(this_thread_block(), 8), cells + first, value);
  const int active = reduce(coalesced_threads(), cells + 0, value);
  if (threadIdx.x == 9) out[0] = fixed, out[1] = chosen, out[2] = active;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 3 * sizeof(int));
  sums<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  printf("%d %d %d\n", out[0], out[1], out[2]);
}
