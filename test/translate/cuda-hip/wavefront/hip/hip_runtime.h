// Runs HIP kernels on the CPU as an AMD GPU with 64-lane wavefronts would. Each thread is a coroutine that stops at
// every cross-lane instruction. Once a whole wavefront has stopped, the lanes that are furthest back in the code run
// that instruction together, and the others are inactive, as under a branch. Build with -O0, so that addresses
// follow the source. The shuffles are HIP's real ones, over an emulated ds_bpermute.
#pragma once
#include <ucontext.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <vector>

#define __HIP__
#define __HIPCC__
#define __HIP_PLATFORM_AMD__
#define __AMDGCN_WAVEFRONT_SIZE 64
#define __global__
#define __device__
#define __host__
#define __shared__ static
#define __forceinline__ inline

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
struct char4 { signed char x, y, z, w; };
struct uchar4 { unsigned char x, y, z, w; };
struct short2 { short x, y; };
struct ushort2 { unsigned short x, y; };
inline dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace wavefront {

enum State { ready, at_instruction, at_barrier, finished };
struct Thread {
  ucontext_t context;
  std::vector<char> stack = std::vector<char>(1 << 17);
  std::vector<void *> calls;
  void *first_frame;
  State state = ready;
  unsigned lane;
  int offered, wanted_lane, received;
  uint64_t votes;
};
inline Thread *current;
inline ucontext_t scheduler;
inline std::function<void()> kernel;

inline void wait(State state) {
  current->calls.clear();
  for (void **frame = (void **)__builtin_frame_address(0); frame != current->first_frame; frame = (void **)frame[0])
    current->calls.insert(current->calls.begin(), frame[1]);
  current->state = state;
  swapcontext(&current->context, &scheduler);
}
inline Thread &exchange(int offered, int wanted_lane) {
  current->offered = offered, current->wanted_lane = wanted_lane;
  wait(at_instruction);
  return *current;
}
inline void start() {
  current->first_frame = __builtin_frame_address(0);
  kernel();
  current->state = finished;
}

// Runs one cross-lane instruction of the wavefront, if any lane waits at one.
inline bool step(Thread *lanes, int count) {
  Thread *first = nullptr;
  for (Thread *one = lanes; one < lanes + count; one++)
    if (one->state == at_instruction && (!first || one->calls < first->calls)) first = one;
  if (!first) return false;
  uint64_t active = 0, votes = 0;
  for (int lane = 0; lane < count; lane++)
    if (lanes[lane].state == at_instruction && lanes[lane].calls == first->calls)
      active |= 1ull << lane, votes |= uint64_t(lanes[lane].offered != 0) << lane;
  for (int lane = 0; lane < count; lane++) {
    if (!(active >> lane & 1)) continue;
    const int source = lanes[lane].wanted_lane & 63;
    lanes[lane].received = active >> source & 1 ? lanes[source].offered : 0;
    lanes[lane].votes = votes;
    lanes[lane].state = ready;
  }
  return true;
}

inline void run_block() {
  const int size = blockDim.x * blockDim.y * blockDim.z;
  std::vector<Thread> threads(size);
  for (Thread &one : threads) {
    getcontext(&one.context);
    one.context.uc_stack = {one.stack.data(), 0, one.stack.size()};
    one.context.uc_link = &scheduler;
    makecontext(&one.context, start, 0);
  }
  for (bool goes_on = true; goes_on;) {
    for (int base = 0; base < size; base += 64) {
      const int count = std::min(64, size - base);
      do {
        for (int rank = base; rank < base + count; rank++) {
          if ((current = &threads[rank])->state != ready) continue;
          current->lane = rank - base;
          threadIdx = dim3(rank % blockDim.x, rank / blockDim.x % blockDim.y, rank / blockDim.x / blockDim.y);
          swapcontext(&scheduler, &current->context);
        }
      } while (step(&threads[base], count));
    }
    goes_on = false;
    for (Thread &one : threads)
      if (one.state == at_barrier) one.state = ready, goes_on = true;
  }
}

// The test writes `kernel<<<grid, block>>>(x)` as `wavefront::launch(kernel, grid, block)(x)`.
template <class Kernel> auto launch(Kernel function, dim3 grid, dim3 block) {
  return [=](auto... arguments) {
    kernel = [=] { function(arguments...); };
    gridDim = grid, blockDim = block;
    for (unsigned rank = 0; rank < grid.x * grid.y * grid.z; rank++) {
      blockIdx = dim3(rank % grid.x, rank / grid.x % grid.y, rank / grid.x / grid.y);
      run_block();
    }
  };
}

}  // namespace wavefront

#define __builtin_amdgcn_ds_bpermute(address, value) wavefront::exchange(value, (address) >> 2).received
#define __builtin_amdgcn_ds_permute(...) (abort(), 0)
#define __builtin_amdgcn_ds_swizzle(...) (abort(), 0)
#define __builtin_amdgcn_mov_dpp(...) (abort(), 0)
#define __builtin_amdgcn_mbcnt_lo(mask, sum) (sum)
#define __builtin_amdgcn_mbcnt_hi(mask, sum) (wavefront::current->lane + (sum))
#define __builtin_amdgcn_wave_barrier() wavefront::exchange(0, 0)
#define __builtin_amdgcn_fence(...)
#define __builtin_amdgcn_s_sleep(...)
inline unsigned __lane_id() { return wavefront::current->lane; }
#include <hip/amd_detail/amd_warp_functions.h>

inline unsigned long long __ballot(int vote) { return wavefront::exchange(vote, 0).votes; }
inline void __syncthreads() { wavefront::wait(wavefront::at_barrier); }
inline unsigned __popc(unsigned bits) { return __builtin_popcount(bits); }
inline unsigned __ffs(int bits) { return __builtin_ffs(bits); }
inline int __clz(int bits) { return bits ? __builtin_clz(bits) : 32; }
template <class Value> Value atomicAdd(Value *at, decltype(+*at) step) { return (*at += step) - step; }

enum hipError_t { hipSuccess };
enum hipMemcpyKind { hipMemcpyHostToDevice, hipMemcpyDeviceToHost };
enum hipDeviceAttribute_t { hipDeviceAttributeWarpSize };
struct hipDeviceProp_t { int warpSize; };
inline hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int) { return properties->warpSize = 64, hipSuccess; }
inline hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t, int) { return *value = 64, hipSuccess; }
template <class Item> hipError_t hipMalloc(Item **at, size_t bytes) { return *at = (Item *)malloc(bytes), hipSuccess; }
inline hipError_t hipFree(void *at) { return free(at), hipSuccess; }
inline hipError_t hipMemset(void *at, int value, size_t bytes) { return memset(at, value, bytes), hipSuccess; }
inline hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind) { return memcpy(to, from, bytes), hipSuccess; }
