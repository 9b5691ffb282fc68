// Inline PTX on seeded operands, with the instructions that see lanes in blocks of two warps.
#include "../checksums.h"

__global__ void instructions(Entry *entries) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned x = mixed(thread), y = mixed(x) >> thread % 32, z = mixed(y);
  unsigned result;
  asm("mov.u32 %0, %%laneid;" : "=r"(result));
  RECORD("laneid", result);
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(result));
  RECORD("lanemask_lt", result);
  asm("mov.u32 %0, %%lanemask_ge;" : "=r"(result));
  RECORD("lanemask_ge", result);
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 0x1f, 0xffffffff;" : "=r"(result) : "r"(x), "r"(warpSize / 2));
  RECORD("shfl.bfly", result);
  asm volatile("shfl.sync.up.b32 %0, %1, 3, 0, 0xffffffff;" : "=r"(result) : "r"(x));
  RECORD("shfl.up", result);
  asm volatile("shfl.sync.idx.b32 %0, %1, 5, 0x181f, 0xffffffff;" : "=r"(result) : "r"(x));
  RECORD("shfl.idx in eights", result);
  asm volatile("{ .reg .pred odd; setp.gt.u32 odd, %1, %2; vote.sync.ballot.b32 %0, odd, 0xffffffff; }"
               : "=r"(result) : "r"(x), "r"(z));
  RECORD("vote.ballot", result);
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(x), "r"(y % 40), "r"(z % 40));
  RECORD("bfe", result);
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(x), "r"(z), "r"(y % 40), "r"(z % 40));
  RECORD("bfi", result);
  asm("bfind.u32 %0, %1;" : "=r"(result) : "r"(thread % 5 ? y : 0));
  RECORD("bfind", result);
  asm("popc.b32 %0, %1;" : "=r"(result) : "r"(y));
  RECORD("popc", result);
  asm("shl.b32 %0, %1, %2;" : "=r"(result) : "r"(x), "r"(z % 40));
  RECORD("shl", result);
  asm("shr.s32 %0, %1, %2;" : "=r"(result) : "r"(x), "r"(z % 40));
  RECORD("shr", result);
  asm("lop3.b32 %0, %1, %2, %3, 0xca;" : "=r"(result) : "r"(x), "r"(y), "r"(z));
  RECORD("lop3", result);
  asm("mad.hi.s32 %0, %1, %2, %3;" : "=r"(result) : "r"(x), "r"(y), "r"(z));
  RECORD("mad.hi", result);
  unsigned long long wide;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(wide) : "r"(x), "r"(z));
  RECORD("mul.wide", wide);
  unsigned high;
  asm("mov.b64 {%0, %1}, %2;" : "=r"(result), "=r"(high) : "l"(wide));
  RECORD("mov.b64", result * 3 + high);
}

int main() {
  Entry *entries = newEntries();
  instructions<<<4, 64>>>(entries);
  print(entries);
}
