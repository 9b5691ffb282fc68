// Multiplies two matrices in tiles that each block keeps in shared memory.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int TILE = 16;

// c (rows x columns) = a (rows x depth) * b (depth x columns)
__global__ void multiply(const float *a, const float *b, float *c, int rows, int columns, int depth) {
  __shared__ float tileA[TILE][TILE];
  __shared__ float tileB[TILE][TILE];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * TILE + y;
  const int column = blockIdx.x * TILE + x;

  float sum = 0;
  for (int start = 0; start < depth; start += TILE) {
    tileA[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0;
    tileB[y][x] = column < columns && start + y < depth ? b[(start + y) * columns + column] : 0;
    __syncthreads();
    for (int k = 0; k < TILE; k++) sum += tileA[y][k] * tileB[k][x];
    __syncthreads();
  }
  if (row < rows && column < columns) c[row * columns + column] = sum;
}

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

static float *copyToDevice(const std::vector<float> &values) {
  float *copy;
  check(cudaMalloc(&copy, values.size() * sizeof(float)));
  check(cudaMemcpy(copy, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return copy;
}

int main() {
  const int rows = 300, columns = 200, depth = 250;
  // Small whole numbers, so that every sum is exact in any order.
  std::vector<float> a(rows * depth), b(depth * columns), c(rows * columns);
  for (int i = 0; i < rows * depth; i++) a[i] = i % 7 - 2;
  for (int i = 0; i < depth * columns; i++) b[i] = i % 11 - 4;

  float *deviceA = copyToDevice(a), *deviceB = copyToDevice(b), *deviceC = copyToDevice(c);
  dim3 block(TILE, TILE);
  dim3 grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
  multiply<<<grid, block>>>(deviceA, deviceB, deviceC, rows, columns, depth);
  check(cudaGetLastError());
  check(cudaMemcpy(c.data(), deviceC, c.size() * sizeof(float), cudaMemcpyDeviceToHost));

  int wrong = 0;
  long total = 0;
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      float expected = 0;
      for (int k = 0; k < depth; k++) expected += a[row * depth + k] * b[k * columns + column];
      wrong += c[row * columns + column] != expected;
      total += static_cast<long>(c[row * columns + column]);
    }
  }
  std::printf("product: %d x %d\ncorners: %.0f %.0f\n", rows, columns, c.front(), c.back());
  std::printf("total: %ld\nwrong: %d\n", total, wrong);

  for (float *memory : {deviceA, deviceB, deviceC}) check(cudaFree(memory));
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
