// One line of output for each way in which a plain translation goes wrong under icpx or on its CPU device.
#include <cfenv>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "other.h"

static int *out;

static void show(const char *trap, int count) {
  int host[8];
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("%s:", trap);
  for (int i = 0; i < count; i++) printf(" %d", host[i]);
  printf("\n");
  cudaMemset(out, 0, sizeof host);
}

__attribute__((noinline)) static void fill(int *a, int n) {
  for (int i = 0; i < n; i++)
    if (i % 64 == 0) a[i] = 7;
    else a[i] = 1;
}

__attribute__((noinline)) static int firstWrongSquare(const int *squares, int n) {
  for (int i = 0; i < n; i++)
    if (squares[i] != i * i) return i;
  return -1;
}

__global__ void floatingPoint(int *out, float large, float tiny) {
  const float one = 1;
  out[0] = (large + one) - large;
  float sum = large, lost = 0;
  for (int i = 0; i < 1000; i++) {
    const float next = one - lost, total = sum + next;
    lost = (total - sum) - next;
    sum = total;
  }
  out[1] = sum - large;
  out[2] = tiny / 4 > 0;
  unsigned mixed = 0;
  for (int i = 1; i < 1000; i++) mixed = mixed * 31 + __float_as_uint(sqrtf(i * large)) + __float_as_uint(one / i);
  out[3] = mixed >> 1;
}

__global__ void warpsAcrossRows(int *out) {
  const int value = threadIdx.y * 100 + threadIdx.x;
  const int other = __shfl_xor_sync(0xffffffff, value, 16);
  if (threadIdx.x == 3 && threadIdx.y == 2) out[0] = other;
}

__global__ void returnBeforeBarrier(int *out, int n) {
  __shared__ int cells[64];
#ifndef EVERY_THREAD
  if (threadIdx.x >= n) return;
#endif
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  atomicAdd(out, cells[n - 1 - threadIdx.x] * threadIdx.x);
}

__global__ void moveInPlace(int *out) {
  __shared__ float3 cells[16];
  const int t = threadIdx.x;
  if (t < 16) cells[t] = make_float3(t, 2 * t, 3 * t);
  __syncthreads();
  if (t < 16) cells[15 - t] = cells[t];
  __syncthreads();
  if (t < 2) out[t] = cells[15 * t].z + 1;
}

#define SHIFTED(value, by) ((value) << (by))
struct Lane {
  int index;
  __device__ unsigned bit() const { return 1u << index; }
};

// The faulty pass leaves a kernel alone unless it expects a gain, so each form has its own.
template <int Form> __global__ void bitOfEachThread(unsigned *bits, int one) {
  const int t = threadIdx.x + one / 2;
  if (Form == 0) bits[t] = 1 << (threadIdx.x + one / 2);
  if (Form == 1) bits[t] = SHIFTED(1u, t);
  if (Form == 2) bits[t] = Lane{t}.bit();
  if (Form == 3) bits[t] = 0x0f1234f5u * one >> t & 1 ? 5 : 7;
}

template <int Form> static int wrongShifts() {
  unsigned *bits, wrong = 0;
  cudaMallocManaged(&bits, 32 * sizeof *bits);
  bitOfEachThread<Form><<<1, 32>>>(bits, 1);
  cudaDeviceSynchronize();
  for (int t = 0; t < 32; t++) wrong += bits[t] != (Form < 3 ? 1u << t : 0x0f1234f5u >> t & 1 ? 5 : 7);
  cudaFree(bits);
  return wrong;
}

struct Cell {
  __device__ Cell() {}
  int value;
};

__device__ int &counter() {
  __shared__ Cell cell;
  return cell.value;
}

__global__ void staticShared(int *out) {
  __shared__ int first, second;
  if (threadIdx.x == 0) first = 1, second = 2, counter() = 3;
  __syncthreads();
  if (threadIdx.x == 5) out[0] = first, out[1] = second, out[2] = counter();
}

__global__ void acrossFiles(int *out) {
  extern __shared__ int mine[];
  mine[threadIdx.x] = threadIdx.x * 3;
  __syncthreads();
  if (threadIdx.x == 0) out[0] = dynamicCells()[7], out[1] = fromOtherFile(2), out[2] = table[3];
}

static __constant__ int copied[2];
__global__ void readCopied(int *out) { out[0] = copied[1]; }

struct Owner {
  __host__ __device__ Owner(int value) : value(value) {}
  __host__ __device__ Owner(const Owner &other) : value(other.value) {}
  __host__ __device__ ~Owner() {}
  int value;
};
__global__ void takesOwner(int *out, Owner owner) { out[0] = owner.value + N; }

template <int Count> struct Cells { int values[Count]; };
template <int Count> __global__ void takesCells(int *out, Cells<Count> cells, bool changes) {
  if (changes) cells.values[Count - 1] += threadIdx.x;
  atomicAdd(out + changes, cells.values[Count - 1 - threadIdx.x % 2]);
}

template <int Count> static void passCells() {
  Cells<Count> cells;
  for (int i = 0; i < Count; i++) cells.values[i] = i;
  for (int changes = 0; changes < 2; changes++) takesCells<<<1, 4>>>(out, cells, changes);
}

__global__ void maths(int *out, float x, int n) {
  float sine, cosine;
  sincosf(x, &sine, &cosine);
  out[0] = lroundf(1000 * (sine + cosine));
  out[1] = lroundf(exp10f(x));
  out[2] = pow(x, n) + fmax(x, 3.5f) + min(x, 7.0);
  out[3] = sqrt(n * 48.0);
  out[4] = min(-1, 2u);
  out[5] = lroundf(1000 * (j0f(x) + y1(x) + jnf(n, x)));
  out[6] = isnan(nanf(""));
}

int main(int argc, char **) {
  fesetenv(FE_NOMASK_ENV);
  fesetenv(FE_DFL_ENV);
  cudaMalloc(&out, 8 * sizeof(int));
  cudaMemset(out, 0, 8 * sizeof(int));

  int *a = (int *)malloc(argc * 1024 * sizeof(int)), sum = 0;
  fill(a, argc * 1024);
  for (int i = 0; i < 1024; i++) sum += a[i];
  printf("host loop with a modulus: %d\n", sum);

  static int squares[100000];
  for (unsigned i = 0; i < 100000; i++) squares[i] = i * i;
  printf("first wrong square: %d\n", firstWrongSquare(squares, 100000));

  std::minstd_rand engine(1);
  std::uniform_real_distribution<double> uniform;
  uniform(engine);
  printf("seeded distribution: %.4f\n", uniform(engine));

  floatingPoint<<<1, 1>>>(out, 1e8f, 2e-38f);
  show("floating point", 4);
  warpsAcrossRows<<<1, dim3(16, 16)>>>(out);
  show("warps in a 16 x 16 block", 1);
  warpsAcrossRows<<<1, dim3(8, 4)>>>(out);
  show("warps in an 8 x 4 block", 1);
  returnBeforeBarrier<<<1, 64>>>(out, 41);
  show("return before a barrier", 1);
  moveInPlace<<<1, 64>>>(out);
  show("lanes that swap elements", 2);
  printf("wrong shifts by the index: %d %d %d %d\n", wrongShifts<0>(), wrongShifts<1>(), wrongShifts<2>(), wrongShifts<3>());
  runUnoptimised(out);
  show("volatile reduction and shuffles under a branch, with -g", 2);
  staticShared<<<1, 32>>>(out);
  show("static shared memory", 3);
  acrossFiles<<<1, 32, 32 * sizeof(int)>>>(out);
  show("dynamic shared memory, functions and variables of another file", 3);
  const int values[2] = {5, 6};
  cudaMemcpyToSymbol(copied, values, sizeof values);
  readCopied<<<1, 1>>>(out);
  show("copy to a static constant", 1);
  takesOwner<<<1, 1>>>(out, Owner(8));
  show("argument with a copy constructor, and -DN=1", 1);
  passCells<40>(), passCells<700>(), passCells<1000>();
  show("large arguments, of which each thread changes its own", 2);
  maths<<<1, 1>>>(out, 2, 3);
  show("maths", 7);

  readCopied<<<1, 2048>>>(out);
  const bool oversized = cudaGetLastError() != cudaSuccess;
  readCopied<<<0, 1>>>(out);
  const bool empty = cudaGetLastError() != cudaSuccess;
  void *memory;
  const int none = cudaMalloc(&memory, 0), huge = cudaMalloc(&memory, size_t(1) << 50);
  printf("errors: %d %d %d %d\n", oversized, empty, none, huge);
}
