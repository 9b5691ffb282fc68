// A C program that shares vectors with its kernels, and reads the device's properties.
#include "shapes.h"

#include <stddef.h>
#include <stdio.h>

int main(void) {
  struct cudaDeviceProp properties;
  if (cudaGetDeviceProperties(&properties, 0) != cudaSuccess) return 1;
  printf("warp %d, named %d, grid %d\n", properties.warpSize, properties.name[0] != 0, properties.maxGridSize[1]);

  Shape *shape;
  cudaMallocManaged((void **)&shape, sizeof *shape, 1);
  shape->corner = halved(make_float4(2, 4, 6, 8));
  shape->size = make_int2(3, 5);
  const int2 by = {10, 100};
  const dim3 threads = {2, 1, 1};
  stretch(shape, by, threads);
  printf("stretched: %d %d\nhalved: %g %g\n", shape->size.x, shape->size.y, shape->corner.x, shape->corner.w);
  printf("bytes %zu %zu, size at %zu\n", sizeof *shape, shape_bytes(), offsetof(Shape, size));
  return 0;
}
