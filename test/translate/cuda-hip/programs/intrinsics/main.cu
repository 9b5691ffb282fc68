// The integer and rounding intrinsics that HIP lacks on AMD GPUs, on seeded operands with many edge cases.
#include "../checksums.h"

#define OF(name, ...) RECORD(#name, name(__VA_ARGS__));

__device__ unsigned operand(unsigned seed) {
  const unsigned edges[] = {0, 1, 0x7f, 0x80, 0xff, 0xff, 0, 0x80};
  unsigned word = mixed(seed);
  for (int at = 0; at < 32 && seed % 3 != 0; at += 8) word = word << 8 | edges[mixed(seed + at + 1) % 8];
  return word;
}

template <class Real, class Bits> __device__ Real real(Bits bits, unsigned thread) {
  Real value;
  memcpy(&value, &bits, sizeof value);
  return thread % 4 == 0 ? Real(int(bits % 2001) - 1000) / 8 : thread % 4 == 1 ? Real(int(bits)) / 77777 : value;
}

__global__ void integers(Entry *entries) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned x = operand(100 * thread), y = operand(100 * thread + 40), z = operand(100 * thread + 80);
  OF(__hadd, int(x), int(y)) OF(__rhadd, x, y) OF(__uhadd, x, y) OF(__urhadd, x, y) OF(__umul24, x, y)
  OF(__fns, x, y % 32, int(z % 11) - 5) OF(__dp4a, x, y, z) OF(__dp4a, int(x), int(y), int(z))
  OF(__dp2a_lo, x, y, z) OF(__dp2a_hi, int(x), int(y), int(z))
  RECORD("mixed min", min(int(x), y));
  OF(__vabs2, x) OF(__vabs4, x) OF(__vabsss2, x) OF(__vabsss4, x) OF(__vneg2, x) OF(__vneg4, x) OF(__vnegss2, x) OF(__vnegss4, x)
#define BOTH(name) OF(name##2, x, y) OF(name##4, x, y)
#define SIGNS(name) BOTH(name##s) BOTH(name##u)
  OF(__vadd2, x, y) OF(__vadd4, x, y) BOTH(__vsub) BOTH(__vaddss) BOTH(__vaddus) BOTH(__vsubss) BOTH(__vsubus) BOTH(__vhaddu)
  SIGNS(__vavg) SIGNS(__vmax) SIGNS(__vmin) SIGNS(__vabsdiff) SIGNS(__vsad)
  BOTH(__vcmpeq) BOTH(__vcmpne) SIGNS(__vcmpgt) SIGNS(__vcmple) BOTH(__vseteq) SIGNS(__vsetge) SIGNS(__vsetlt)
  OF(__vimax_s32_relu, x, y) OF(__vimin_s16x2_relu, x, y) OF(__vimax3_s32, x, y, z) OF(__vimin3_u32, x, y, z)
  OF(__vimax3_u16x2, x, y, z) OF(__vimin3_s16x2_relu, x, y, z) OF(__viaddmax_s32, x, y, z) OF(__viaddmin_u16x2, x, y, z)
  OF(__viaddmax_s16x2, x, y, z) OF(__viaddmin_s32_relu, x, y, z) OF(__viaddmax_s16x2_relu, x, y, z)
  bool high, low;
  OF(__vibmax_s16x2, x, y, &high, &low)
  RECORD("predicates", high * 2 + low);
  OF(__vibmin_u32, x, y, &low)
  RECORD("predicate", low);
}

__global__ void reals(Entry *entries) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned i = operand(100 * thread), j = operand(100 * thread + 40), k = operand(100 * thread + 80);
  const float x = real<float>(i, thread), y = thread % 32 ? real<float>(j, thread) : -x, z = real<float>(k, thread);
  const double u = real<double>((unsigned long long)i << 32 | k, thread), v = real<double>((unsigned long long)j << 32 | i, thread);
  OF(__saturatef, x)
  RECORD("unfused", __fadd_rn(__fmul_rn(x, y), z));
  OF(__fsqrt_rn, x) OF(__frsqrt_rn, x) OF(__dsub_rn, u, v)
#define MODES(name, ...) OF(name##_rz, __VA_ARGS__) OF(name##_ru, __VA_ARGS__) OF(name##_rd, __VA_ARGS__)
  MODES(__fadd, x, y) MODES(__fsub, x, y) MODES(__fmul, x, y) MODES(__fdiv, x, y) MODES(__frcp, x) MODES(__fsqrt, x)
  MODES(__fmaf, x, y, z)
  MODES(__dadd, u, v) MODES(__dsub, u, v) MODES(__dmul, u, v) MODES(__ddiv, u, v) MODES(__drcp, u) MODES(__dsqrt, u)
}

int main() {
  Entry *entries = newEntries();
  integers<<<16, 64>>>(entries);
  reals<<<16, 64>>>(entries);
  print(entries);
}
