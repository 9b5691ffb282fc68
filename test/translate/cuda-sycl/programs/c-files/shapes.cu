#include "shapes.h"

__global__ void scale(Shape *shape, int2 by) {
  if (threadIdx.x == 0) shape->size.x *= by.x;
  else shape->size.y *= by.y;
}

void stretch(Shape *shape, int2 by, dim3 threads) {
  scale<<<1, threads>>>(shape, by);
  cudaDeviceSynchronize();
}

float4 halved(float4 value) { return make_float4(value.x / 2, value.y / 2, value.z / 2, value.w / 2); }
size_t shape_bytes() { return sizeof(Shape); }
