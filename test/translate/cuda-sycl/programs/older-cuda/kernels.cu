texture<float, 1, cudaReadModeElementType> line;
texture<float, 2> plane;
__constant__ float offset;

__global__ void gather(float *out) {
  float value = tex1Dfetch(line, threadIdx.x) + offset;
  value += __shfl_down(value, 1);
  if (threadIdx.x == 0) out[0] = value, out[1] = tex2D(plane, 1.0f, 0.5f), out[2] = tex2D(plane, 9.0f, 1.5f);
  out[3] = __popc(__ballot(threadIdx.x % 4 == 0));
}
