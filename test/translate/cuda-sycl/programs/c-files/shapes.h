#include <cuda_runtime.h>

typedef struct {
  char tag;
  float4 corner;
  int2 size;
  uchar3 colour;
} Shape;

#ifdef __cplusplus
extern "C" {
#endif
void stretch(Shape *shape, int2 by, dim3 threads);
float4 halved(float4 value);
size_t shape_bytes(void);
#ifdef __cplusplus
}
#endif
