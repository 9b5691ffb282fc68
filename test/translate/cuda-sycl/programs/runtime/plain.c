#include <cuda_runtime_api.h>

int roundTripFromC(int new) {
  int *device, back = 0;
  if (cudaMalloc((void **)&device, sizeof new) != cudaSuccess) return -1;
  cudaMemcpy(device, &new, sizeof new, cudaMemcpyHostToDevice);
  cudaMemcpy(&back, device, sizeof back, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return back;
}
