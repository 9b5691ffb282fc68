#include <utility>

#include "check.cuh"
#include "jacobi.h"

constexpr int TILE = 16;
constexpr int REDUCTION_THREADS = 128;

// Each inner point becomes the mean of its four neighbours.
__global__ void sweep(const float *current, float *next, int size) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < 1 || column < 1 || row >= size - 1 || column >= size - 1) return;

  const int at = row * size + column;
  next[at] = 0.25f * ((current[at - 1] + current[at + 1]) + (current[at - size] + current[at + size]));
}

// Floats that are not negative are ordered as their bits are, so an integer atomic finds the largest.
__global__ void largestChange(const float *before, const float *after, int count, int *largestBits) {
  __shared__ float changes[REDUCTION_THREADS];
  const int thread = threadIdx.x;
  const int at = blockIdx.x * blockDim.x + thread;
  changes[thread] = at < count ? fabsf(after[at] - before[at]) : 0.0f;
  __syncthreads();

  for (int stride = REDUCTION_THREADS / 2; stride > 0; stride /= 2) {
    if (thread < stride) changes[thread] = fmaxf(changes[thread], changes[thread + stride]);
    __syncthreads();
  }
  if (thread == 0) atomicMax(largestBits, __float_as_int(changes[0]));
}

float relax(Plate &plate, int sweeps) {
  const int count = plate.size * plate.size;
  const size_t bytes = count * sizeof(float);
  float *current, *next;
  int *largestBits;
  check(cudaMalloc(&current, bytes), "allocating");
  check(cudaMalloc(&next, bytes), "allocating");
  check(cudaMalloc(&largestBits, sizeof(int)), "allocating");
  check(cudaMemcpy(current, plate.temperature.data(), bytes, cudaMemcpyHostToDevice), "copying in");
  check(cudaMemcpy(next, current, bytes, cudaMemcpyDeviceToDevice), "copying the edges");
  check(cudaMemset(largestBits, 0, sizeof(int)), "clearing");

  const dim3 block(TILE, TILE);
  const dim3 grid((plate.size + TILE - 1) / TILE, (plate.size + TILE - 1) / TILE);
  for (int done = 0; done < sweeps; done++) {
    sweep<<<grid, block>>>(current, next, plate.size);
    std::swap(current, next);
  }
  const int blocks = (count + REDUCTION_THREADS - 1) / REDUCTION_THREADS;
  largestChange<<<blocks, REDUCTION_THREADS>>>(next, current, count, largestBits);
  check(cudaGetLastError(), "launching");

  float largest;
  check(cudaMemcpy(&largest, largestBits, sizeof(float), cudaMemcpyDeviceToHost), "copying out");
  check(cudaMemcpy(plate.temperature.data(), current, bytes, cudaMemcpyDeviceToHost), "copying out");
  check(cudaFree(current), "freeing");
  check(cudaFree(next), "freeing");
  check(cudaFree(largestBits), "freeing");
  return largest;
}
