// Host code whose meaning a bare rename would change. It launches nothing, so it runs without a GPU.
#include <cstdio>
#include <initializer_list>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <math_constants.h>

typedef float2 Complex;
__host__ __device__ inline Complex operator*(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
__host__ __device__ inline Complex operator+(const Complex &a, float real) { return {a.x + real, a.y}; }
__host__ __device__ inline void operator-=(Complex &a, float real) { a.x -= real; }
__host__ __device__ inline void operator*=(Complex &a, const Complex &b);
__host__ __device__ inline void operator*=(Complex &a, const Complex &b) { a = a * b; }

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 0;
#endif
}

static unsigned long long sum;
static void add(unsigned bits) { sum = sum * 1000003 + bits; }
static void show(const char *label) { printf("%s %016llx\n", label, sum), sum = 0; }

int main() {
  printf("min and max %g %g %u %lld\n", max(1.5f, 2.5f), min(0.25, 0.5f), min(-1, 3u), max(1ll << 40, 1ll));
  printf("overloads %zu %d %g\n", sizeof sqrt(2.0f), int(isnan(NAN * CUDART_PI_F)), abs(-1.5f));
  printf("host maths %.6f %.9f %.9f %.9f %g %.6f\n", rsqrtf(2), erfinv(0.75), normcdfinv(0.01), normcdf(1.0), cospi(3.0), sinpif(1.25f));

  Complex z = {1, 2};
  z *= z * Complex{0, 1};
  z = z + 2;
  z -= 0.5;
  printf("operators %g %g, side %d\n", z.x, z.y, side());
  float4 one{1}, two = {1, 2}, none = {0};
  int2 flat[2] = {1, 2, 3};
  printf("initialisers %g %g %g %d %d\n", one.y, two.z, none.w, flat[1].x, flat[1].y);

  static float values[6000];
  for (int at = 0; at < 6000; at++) values[at] = ldexpf(at % 97 - 48 + at % 5 * 0.2501f, at / 97 - 36);
  values[0] = INFINITY;
  for (float x : values) add(__bfloat16_as_ushort(__float2bfloat16(x)));
  show("bfloat16");
  for (float x : values) add(__bfloat16_as_ushort(__float2bfloat16_rz(x)) + 3 * __bfloat16_as_ushort(__float2bfloat16_rd(x)) + 5 * __bfloat16_as_ushort(__float2bfloat16_ru(x)));
  show("bfloat16 directed");
  for (int at = 1; at < 5999; at++) {
    const __nv_bfloat16 x = values[at], y = values[at + 1];
    const __nv_bfloat162 pair = __hmul2(__floats2bfloat162_rn(values[at], 3), __bfloat162bfloat162(y));
    add(__bfloat16_as_ushort(x * y + __hmax(x, y)) + (x < y) + 7 * __bfloat16_as_ushort(__low2bfloat16(pair)));
  }
  show("bfloat16 arithmetic");
  for (int at = 1500; at < 3800; at++) add(__half_raw(__float2half(values[at]) - __double2half(values[at + 7] * 1.0001)).x);
  show("half arithmetic");
  for (__nv_fp8_interpretation_t format : {__NV_E4M3, __NV_E5M2}) {
    for (float x : values) add(__nv_cvt_float_to_fp8(x, __NV_SATFINITE, format));
    for (float x : values) add(__nv_cvt_float_to_fp8(fabsf(x), __NV_NOSAT, format) >= 0x7c + 3 * (format == __NV_E4M3));
    for (int bits = 0; bits < 256; bits++) add(__nv_cvt_fp8_to_halfraw(bits, format).x);
    show("fp8");
  }
  const float4 four = float4(__nv_fp8x4_e4m3(make_float4(1.1f, -300, 0.002f, 1e9f)));
  printf("fp8 types %g %g %g %g %g %g\n", four.x, four.y, four.z, four.w, float(__nv_fp8_e5m2(7)), float(__nv_fp8_e4m3(__float2half(2.3f))));
}
