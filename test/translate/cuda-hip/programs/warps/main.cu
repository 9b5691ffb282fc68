// Code for warps of 32 lanes, in blocks where two warps share a wavefront and where the last warp is partial.
#include "../checksums.h"

#define FULL 0xffffffff

__device__ int warpSum(int value) {
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down_sync(FULL, value, step);
  return __shfl_sync(FULL, value, 0);
}

__global__ void whole(Entry *entries) {
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x, lane = thread % warpSize, warp = thread >> 5;
  const int value = mixed(thread) % 1000;
  RECORD("lane", lane);
  RECORD("sum", warpSum(value));
  RECORD("index beyond 32", __shfl_sync(FULL, value, lane + 37));
  RECORD("negative index", __shfl_sync(FULL, value, int(lane) - 3, 8));
  RECORD("up", __shfl_up_sync(FULL, value, 5));
  RECORD("up by 33", __shfl_up_sync(FULL, value, 33));
  RECORD("down", __shfl_down_sync(FULL, value, 7, 16));
  RECORD("down by 32", __shfl_down_sync(FULL, value, 32));
  RECORD("xor across segments", __shfl_xor_sync(FULL, value, 9, 8));
  RECORD("xor by 32", __shfl_xor_sync(FULL, value, 32));
  RECORD("double", __shfl_xor_sync(FULL, value / 7.0, 3));
  RECORD("own index", __shfl_sync(FULL, threadIdx.x, 3));
  const unsigned votes = __ballot_sync(FULL, value % 3 == 0);
  RECORD("ballot", votes);
  RECORD("compaction", __popc(votes & ((1u << lane) - 1)));
  RECORD("no leader", __ffs(__ballot_sync(FULL, warp == 1)) - 1 < 0);
  RECORD("any", __any_sync(FULL, thread == 40) != 0);
  RECORD("all", __all_sync(FULL, thread != 3) != 0);
  RECORD("uniform", __uni_sync(FULL, warp == 0 || thread == 70) != 0);
  RECORD("match any", __match_any_sync(FULL, value % 5));
  RECORD("match 64 bits", __match_any_sync(FULL, (long long)(value % 3) << 40));
  int agree;
  RECORD("match all", __match_all_sync(FULL, thread < 48, &agree));
  RECORD("agree", agree != 0);
  RECORD("reduce add", __reduce_add_sync(FULL, value));
  RECORD("reduce min", __reduce_min_sync(FULL, value - 500));
  RECORD("reduce xor", __reduce_xor_sync(FULL, unsigned(value)));

  __shared__ int partial[4], staged[128];
  staged[thread] = value;
  __syncwarp();
  RECORD("through shared memory", staged[thread ^ 31]);
  const int sum = warpSum(value);
  if (lane == 0) partial[warp] = sum;
  __syncthreads();
  if (warp == 1) RECORD("one warp alone", warpSum(lane < 4 ? partial[lane] : 0));
  if (warp % 2) RECORD("odd warps", __ballot_sync(FULL, value & 1));
  else RECORD("even warps", __shfl_sync(FULL, value, 17));

  const unsigned chosen = __ballot_sync(FULL, value % 4 != 0);
  if (value % 4 != 0) {
    RECORD("masked ballot", __ballot_sync(chosen, value % 3));
    RECORD("masked shuffle", __shfl_sync(chosen, value, 31 - __clz(chosen)));
    RECORD("masked reduce", __reduce_max_sync(chosen, value));
    RECORD("masked match", __match_any_sync(chosen, value % 2));
  }
  const unsigned half = lane < 16 ? 0xffff : 0xffff0000;
  RECORD("half warps", __reduce_add_sync(half, value));
}

__global__ void partialWarp(Entry *entries) {
  const unsigned thread = threadIdx.x, active = __activemask();
  RECORD("active", active);
  RECORD("partial all", __all_sync(active, thread < 100) != 0);
  RECORD("partial reduce", __reduce_add_sync(active, thread));
}

int main() {
  cudaDeviceProp properties;
  int attribute;
  cudaGetDeviceProperties(&properties, 0);
  cudaDeviceGetAttribute(&attribute, cudaDevAttrWarpSize, 0);
  printf("warp size %d %d\n", properties.warpSize, attribute);
  Entry *entries = newEntries();
  whole<<<1, dim3(16, 8)>>>(entries);
  partialWarp<<<1, properties.warpSize + 13>>>(entries);
  print(entries);
}
