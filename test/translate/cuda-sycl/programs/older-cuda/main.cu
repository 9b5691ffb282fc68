// CUDA 4 idioms that today's nvcc refuses. The expected output follows from the programming guide of that release.
#include <stdio.h>

#include "kernels.cu"

static const char *describe(cudaError_t code) {
  switch (code) {
    case cudaErrorInvalidTextureBinding: return "binding";
    case cudaErrorECCUncorrectable: return "memory";
    case cudaErrorApiFailureBase: return "driver";
    default: return code == CUDA_SUCCESS ? "bound" : "other";
  }
}

int main() {
  float values[32], result[4], *input, *out;
  for (int i = 0; i < 32; i++) values[i] = 10 * i;
  cudaMalloc((void **)&input, sizeof values);
  cudaMalloc((void **)&out, sizeof result);
  cudaMemcpy(input, values, sizeof values, cudaMemcpyHostToDevice);
  cudaBindTexture(0, line, input, sizeof values);

  cudaArray *array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&array, &format, 2, 2);
  cudaMemcpyToArray(array, 0, 0, values, 4 * sizeof(float), cudaMemcpyHostToDevice);
  plane.filterMode = cudaFilterModeLinear;
  plane.addressMode[0] = cudaAddressModeClamp;
  cudaBindTextureToArray(plane, array, format);

  const float half = 0.5f;
  cudaMemcpyToSymbol("offset", &half, sizeof half);
  gather<<<1, 32>>>(out);
  cudaThreadSynchronize();
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("%g %g %g %g\n", result[0], result[1], result[2], result[3]);

  // The C forms take addresses.
  cudaBindTexture(0, &line, input + 1, &format, 31 * sizeof(float));
  cudaBindTextureToArray(&plane, array, &format);
  const cudaError_t bound = cudaBindTexture2D(0, &plane, input + 4, &format, 2, 2, 2 * sizeof(float));
  gather<<<1, 16>>>(out);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("%s %g %g %g\n", describe(bound), result[0], result[1], result[2]);
}
