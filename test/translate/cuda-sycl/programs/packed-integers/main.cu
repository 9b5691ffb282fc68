// Each SIMD intrinsic against the same arithmetic done one lane at a time.
#include <cstdio>

__device__ int wrongLines[64], wrongCount;

__device__ void expectSame(unsigned got, unsigned wanted, int line) {
  if (got != wanted) wrongLines[atomicAdd(&wrongCount, 1) % 64] = line;
}

template <class Lane> __device__ long long clamped(long long value) {
  const long long top = (1ll << (8 * sizeof(Lane) - (Lane(-1) < 0))) - 1, bottom = Lane(-1) < 0 ? -top - 1 : 0;
  return value > top ? top : value < bottom ? bottom : value;
}

#define LANES(got, Type, expression)                                             \
  {                                                                              \
    typedef Type Lane;                                                           \
    const unsigned mask = ~0u >> (32 - 8 * sizeof(Lane));                        \
    unsigned wanted = 0;                                                         \
    for (int at = 0; at < 32; at += 8 * sizeof(Lane)) {                          \
      const long long a = Lane(x >> at), b = Lane(y >> at), c = Lane(z >> at);   \
      wanted |= (unsigned(expression) & mask) << at;                             \
    }                                                                            \
    expectSame(got, wanted, __LINE__);                                           \
  }
#define UNARY(two, four, expression) LANES(two(x), short, expression) LANES(four(x), signed char, expression)
#define BINARY(two, four, sign, expression) LANES(two(x, y), sign short, expression) LANES(four(x, y), sign char, expression)

__device__ void compare(unsigned x, unsigned y, unsigned z) {
  UNARY(__vabs2, __vabs4, a < 0 ? -a : a)
  UNARY(__vabsss2, __vabsss4, clamped<Lane>(a < 0 ? -a : a))
  UNARY(__vneg2, __vneg4, -a)
  UNARY(__vnegss2, __vnegss4, clamped<Lane>(-a))
  BINARY(__vadd2, __vadd4, unsigned, a + b)
  BINARY(__vaddss2, __vaddss4, signed, clamped<Lane>(a + b))
  BINARY(__vaddus2, __vaddus4, unsigned, clamped<Lane>(a + b))
  BINARY(__vsub2, __vsub4, unsigned, a - b)
  BINARY(__vsubss2, __vsubss4, signed, clamped<Lane>(a - b))
  BINARY(__vsubus2, __vsubus4, unsigned, clamped<Lane>(a - b))
  BINARY(__vhaddu2, __vhaddu4, unsigned, (a + b) / 2)
  BINARY(__vavgs2, __vavgs4, signed, (a + b + (a + b < 0 ? -1 : 1)) / 2)
  BINARY(__vavgu2, __vavgu4, unsigned, (a + b + 1) / 2)
  BINARY(__vmaxs2, __vmaxs4, signed, max(a, b))
  BINARY(__vmaxu2, __vmaxu4, unsigned, max(a, b))
  BINARY(__vmins2, __vmins4, signed, min(a, b))
  BINARY(__vminu2, __vminu4, unsigned, min(a, b))
  BINARY(__vabsdiffs2, __vabsdiffs4, signed, max(a - b, b - a))
  BINARY(__vabsdiffu2, __vabsdiffu4, unsigned, max(a - b, b - a))
  BINARY(__vcmpeq2, __vcmpeq4, unsigned, -(a == b))
  BINARY(__vsetne2, __vsetne4, unsigned, a != b)
  BINARY(__vcmplts2, __vcmplts4, signed, -(a < b))
  BINARY(__vsetltu2, __vsetltu4, unsigned, a < b)
  BINARY(__vsetles2, __vsetles4, signed, a <= b)
  BINARY(__vcmpgtu2, __vcmpgtu4, unsigned, -(a > b))
  BINARY(__vcmpgeu2, __vcmpgeu4, unsigned, -(a >= b))
  LANES(__vimax3_s16x2(x, y, z), short, max(max(a, b), c))
  LANES(__vimin3_u16x2(x, y, z), unsigned short, min(min(a, b), c))
  LANES(__vimin3_s32_relu(x, y, z), int, max(min(min(a, b), c), 0ll))
  LANES(__viaddmin_s16x2_relu(x, y, z), short, max(min((long long)Lane(a + b), c), 0ll))
  LANES(__viaddmax_u32(x, y, z), unsigned, max((long long)Lane(a + b), c))
  bool high, low;
  LANES(__vibmax_s16x2(x, y, &high, &low), short, max(a, b))
  expectSame(2 * high + low, 2 * (short(x >> 16) >= short(y >> 16)) + (short(x) >= short(y)), __LINE__);
  const unsigned bytes = __vabsdiffs4(x, y), halves = __vabsdiffu2(x, y);
  expectSame(__vsads4(x, y), (bytes & 255) + (bytes >> 8 & 255) + (bytes >> 16 & 255) + (bytes >> 24), __LINE__);
  expectSame(__vsadu2(x, y), (halves & 65535) + (halves >> 16), __LINE__);
}

// Every pair of bytes meets in each lane, beside neighbours that are scrambled, empty or full.
__global__ void compareAll() {
  const unsigned noise = (blockIdx.x * 256 + threadIdx.x) * 2654435761u;
  const unsigned neighbours[] = {noise, 0, ~0u};
  for (int at = 0; at < 32; at += 8)
    for (int pair = 0; pair < 9; pair++) {
      const unsigned others = ~(255u << at);
      compare(blockIdx.x << at | (neighbours[pair / 3] & others), threadIdx.x << at | (__brev(neighbours[pair % 3]) & others), noise * 31);
    }
}

int main() {
  compareAll<<<256, 256>>>();
  int count = -1, lines[64];
  cudaMemcpyFromSymbol(&count, wrongCount, sizeof count);
  cudaMemcpyFromSymbol(lines, wrongLines, sizeof lines);
  for (int i = 0; i < count && i < 64; i++) printf("line %d\n", lines[i]);
  printf("wrong results: %d\n", count);
}
