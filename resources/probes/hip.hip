#include <cstdio>
#include <hip/hip_runtime.h>

__global__ void multiply(int *value) { *value *= 7; }

int main() {
  int value = 6, *onDevice = nullptr;
  hipError_t status = hipMalloc(&onDevice, sizeof value);
  if (status == hipSuccess) status = hipMemcpy(onDevice, &value, sizeof value, hipMemcpyHostToDevice);
  if (status == hipSuccess) {
    multiply<<<1, 1>>>(onDevice);
    status = hipGetLastError();
  }
  if (status == hipSuccess) status = hipMemcpy(&value, onDevice, sizeof value, hipMemcpyDeviceToHost);
  if (status != hipSuccess) return std::fprintf(stderr, "%s\n", hipGetErrorString(status)), 1;
  std::printf("%d\n", value);
}
