#include <cstdio>

__managed__ int value = 6;

__global__ void multiply() { value *= 7; }

int main() {
  multiply<<<1, 1>>>();
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  if (status != cudaSuccess) return std::fprintf(stderr, "%s\n", cudaGetErrorString(status)), 1;
  std::printf("%d\n", value);
}
